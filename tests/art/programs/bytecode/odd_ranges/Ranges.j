.class 49 odd_ranges/Ranges

.method static failAt (II)V
  iconst_1, iload 0, iload 1, isub, idiv, pop, return

# Neither range holds the other; the table's order decides in the middle.
.method static overlapping (I)I
.catch java/lang/RuntimeException b d second
.catch java/lang/ArithmeticException a c first
a: iload 0, iconst_0, invokestatic odd_ranges/Ranges failAt (II)V
b: iload 0, iconst_1, invokestatic odd_ranges/Ranges failAt (II)V
c: iload 0, iconst_2, invokestatic odd_ranges/Ranges failAt (II)V
d: iconst_0, ireturn
first: pop, iconst_1, ireturn
second: pop, iconst_2, ireturn

# Entries that can never be chosen: a repeated type, and anything after a catch-all.
.method static shadowed (I)I
.catch java/lang/NullPointerException a b one
.catch java/lang/NullPointerException a b two
.catch any a b three
.catch java/lang/ArithmeticException a b two
.catch any a b one
a: iconst_4, iload 0, idiv, iconst_4, if_icmpne b, aconst_null, athrow
b: iconst_0, ireturn
one: pop, iconst_1, ireturn
two: pop, iconst_2, ireturn
three: pop, iconst_3, ireturn

.method static sharedHandler (I)Ljava/lang/String;
.catch java/lang/ArithmeticException a b handler
.catch java/lang/NegativeArraySizeException b c handler
.catch any c d handler
a: iconst_1, iload 0, idiv, pop
b: iload 0, iconst_2, isub, newarray 10
c: iconst_0, iaload, pop
d: ldc "none", areturn
handler: invokevirtual java/lang/Object getClass ()Ljava/lang/Class;
  invokevirtual java/lang/Class getName ()Ljava/lang/String;, areturn

.method static coversItself (I)I
.catch any a b handler
  iconst_0, istore 1
a: aconst_null
handler: iinc 1 10, iinc 0 -1, iload 0, iflt b, athrow
b: pop, iload 1, ireturn

.method static handlerFirst (I)I
.catch java/lang/ArithmeticException a b handler
  goto a
handler: pop, iinc 0 5
a: bipush 100, iload 0, idiv, ireturn
b:

# Ordinary control flow also reaches the handler.
.method static fallsIn (I)I
.catch java/lang/ArithmeticException a b handler
a: iconst_1, iload 0, idiv, istore 0
b: new java/lang/Error, dup, invokespecial java/lang/Error <init> ()V
handler: instanceof java/lang/Error, iload 0, iadd, ireturn

.method static entersMidway (I)I
.catch any a b handler
  iconst_1, istore 1, iload 0, ifeq middle, iconst_2, istore 1
a: iinc 0 -1, iinc 1 10
middle: iload 1, iload 0, idiv, ireturn
b: handler: pop, iload 1, ineg, ireturn

.method static dropsStack (I)J
.catch any a b handler
  ldc 40L, bipush 6, iload 0
a: idiv
b: i2l, ladd, lreturn
handler: pop, lconst_1, lreturn

.method static toTheEnd (I)I
.catch any a end handler
.catch any dead end handler
  iload 0, ifeq a, iload 0, ireturn
handler: pop, iconst_m1, ireturn
a: aconst_null, athrow
dead: invokestatic java/lang/System gc ()V, goto dead
end:
