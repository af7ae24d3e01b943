.class 52 narrow_values/Narrow
.field static flag Z

.method static asBoolean (I)Z
  iload 0, ireturn
.method static asByte (I)B
  iload 0, ireturn
.method static asChar (I)C
  iload 0, ireturn
.method static asShort (I)S
  iload 0, ireturn
.method static byteAsChar (B)C
  iload 0, ireturn
.method static charAsShort (C)S
  iload 0, ireturn
.method static constant ()B
  sipush 300, ireturn

.method static onOnePath (IZ)Z
  iload 1, ifeq other, iconst_1, goto done
other: iload 0, iload 1, ior
done: ireturn

.method static synchronized underLock (I)B
  iload 0, iconst_1, iadd, ireturn

.method static stored (I)I
.catch any a b handler
a: iload 0, putstatic narrow_values/Narrow flag Z
b: invokestatic narrow_values/Narrow load ()I, ireturn
handler: athrow
.method static load ()I
  getstatic narrow_values/Narrow flag Z, ireturn

.method static inArray (I)I
  iconst_1, newarray 4, dup, iconst_0, iload 0, bastore, iconst_0, baload, ireturn

# These show the whole int that the caller gets.
.method static all (I)[I
  bipush 9, newarray 10
  dup, iconst_0, iload 0, invokestatic narrow_values/Narrow asBoolean (I)Z, iastore
  dup, iconst_1, iload 0, invokestatic narrow_values/Narrow asByte (I)B, iastore
  dup, iconst_2, iload 0, invokestatic narrow_values/Narrow asChar (I)C, iastore
  dup, iconst_3, iload 0, invokestatic narrow_values/Narrow asShort (I)S, iastore
  dup, iconst_4, iload 0, i2b, invokestatic narrow_values/Narrow byteAsChar (B)C, iastore
  dup, iconst_5, iload 0, i2c, invokestatic narrow_values/Narrow charAsShort (C)S, iastore
  dup, bipush 6, invokestatic narrow_values/Narrow constant ()B, iastore
  dup, bipush 7, iload 0, iconst_0, invokestatic narrow_values/Narrow onOnePath (IZ)Z, iastore
  dup, bipush 8, iload 0, invokestatic narrow_values/Narrow underLock (I)B, iastore
  areturn
