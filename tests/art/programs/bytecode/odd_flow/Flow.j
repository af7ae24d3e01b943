.class 49 odd_flow/Flow
.field value I

# Sets a field before, and calls the superclass's constructor on, either of two paths.
.method <init> (I)V
  aload 0, iload 1, putfield odd_flow/Flow value I
  aload 0, iload 1, ifeq other
  invokespecial java/lang/Object <init> ()V, return
other: astore 2, aload 2, invokespecial java/lang/Object <init> ()V
  aload 0, iconst_m1, putfield odd_flow/Flow value I, return

.method replacesReceiver (Lodd_flow/Flow;I)I
  iload 2, ifeq read, aload 1, astore 0
read: aload 0, getfield odd_flow/Flow value I, istore 0, iload 0, ireturn

.method static irreducible (I)J
  lconst_1, lstore 1, iload 0, iconst_1, iand, ifne second
first: lload 1, ldc 3L, lmul, lstore 1, iinc 0 -1, iload 0, iflt out
second: lload 1, iload 0, i2l, ladd, lstore 1, iload 0, ifge first
out: lload 1, lreturn

.method static loopsToEntry (I)I
top: iinc 0 7, iload 0, bipush 30, if_icmplt top, iload 0, ireturn

.method static deadCode (I)I
  goto live
  pop2, fadd, areturn
live: iload 0, ifge out
spin: goto spin
out: iload 0, ireturn
  nop

.method static comparesAsValue (FF)I
  fload 0, fload 1, fcmpl, bipush 10, imul
  fload 0, f2l, fload 1, f2l, lcmp, dup, ifeq equal, iadd, ireturn
equal: ldc NaNd, dconst_0, dcmpg, iadd, iadd, ireturn

.method static sameTargets (I)I
  iload 0, iload 0, ifeq next
next: iload 0, tableswitch last 0 last 1 last
last: iload 0, lookupswitch end
end: ireturn

# Local 1 is dead where its types conflict, and so is the value under the top of the stack.
.method static conflict (I)I
  iload 0, ifeq other, fconst_1, fstore 1, ldc "text", goto join
other: ldc "text", astore 1, iconst_1, newarray 4
join: iload 0, swap, pop, ireturn

.method static initialisesOnEachPath (I)Ljava/lang/String;
  new java/lang/String, dup, iload 0, ifeq empty
  ldc "full", invokespecial java/lang/String <init> (Ljava/lang/String;)V, goto join
empty: invokespecial java/lang/String <init> ()V
join: areturn

# As Kotlin spills the stack around an inlined try block.
.method static storesUninitialised (I)Ljava/lang/String;
  new java/lang/String, dup, astore 1, astore 2
  iload 0, ifeq zero, aload 1, astore 3, ldc "some", goto join
zero: aload 2, astore 3, ldc "zero"
join: aload 3, swap, invokespecial java/lang/String <init> (Ljava/lang/String;)V
  aload 1, aload 2, invokevirtual java/lang/String concat (Ljava/lang/String;)Ljava/lang/String;
  areturn

.method static nullArray (I)I
  aconst_null, iload 0, tableswitch last 0 bytes 1 doubles 2 nested
bytes: iconst_0, baload, ireturn
doubles: iconst_0, daload, d2i, ireturn
nested: iconst_0, aaload, iconst_0, faload, f2i, ireturn
last: iconst_0, iconst_1, bastore, iconst_0, ireturn

# The JVM narrows a value as it stores it.
.method static storesWideInts (I)I
  iconst_1, newarray 8, dup, iconst_0, iload 0, bastore, iconst_0, baload
  iconst_1, newarray 5, dup, iconst_0, iload 0, castore, iconst_0, caload, iadd
  iconst_1, newarray 9, dup, iconst_0, iload 0, sastore, iconst_0, saload, iadd, ireturn

.method who ()I
  iconst_1, ireturn

.method callsOwnMethodDirectly ()I
  aload 0, invokespecial odd_flow/Flow who ()I, ireturn

.class 49 odd_flow/Parent odd_flow/Flow
.method <init> ()V
  aload 0, iconst_0, invokespecial odd_flow/Flow <init> (I)V, return
.method who ()I
  iconst_2, ireturn

.class 49 odd_flow/Child odd_flow/Parent
.method <init> ()V
  aload 0, invokespecial odd_flow/Parent <init> ()V, return
.method who ()I
  iconst_3, ireturn
.method callsParent ()I
  aload 0, invokespecial odd_flow/Parent who ()I, ireturn
