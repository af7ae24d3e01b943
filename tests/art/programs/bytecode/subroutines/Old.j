.class 46 subroutines/Old

.method static twice (I)I
  jsr add, jsr add, iload 0, ireturn
add: astore 300, iinc 0 1000, ret 300

.method static nested (I)I
  jsr outer, iload 0, ifeq end, jsr outer
end: iload 0, ireturn
outer: astore 1, jsr inner, iinc 0 -1, jsr inner, ret 1
inner: astore 2, iload 0, iconst_3, imul, istore 0, ret 2

.method static neverReturns (I)I
  jsr leave, iconst_m1, ireturn
leave: astore 1, iload 0, ifne out, ret 1
out: iload 0, ireturn

# Local 2 is a long at one call and a string at the other.
.method static localsOfTwoTypes (I)Ljava/lang/String;
  iload 0, ifeq text
  ldc 5000000000L, lstore 2, jsr sub
  lload 2, invokestatic java/lang/String valueOf (J)Ljava/lang/String;, areturn
text: ldc "text", astore 2, jsr sub, aload 2, areturn
sub: astore 1, iinc 0 1, ret 1

.method static catchesInside (I)I
.catch java/lang/ArithmeticException from to caught
.catch any start end escaped
start: jsr sub, iinc 0 -6, jsr sub, iconst_1, iload 0, idiv, ireturn
sub: astore 1
from: bipush 6, iload 0, idiv, istore 0
to: ret 1
caught: pop, bipush 7, istore 0, goto to
end: escaped: pop, bipush -9, ireturn

# The inner subroutine leaves for the outer one's code without returning.
.method static skipsOuter (I)I
  jsr outer, iload 0, ireturn
outer: astore 1, jsr inner, iinc 0 10
rest: iinc 0 100, ret 1
inner: astore 2, iload 0, iconst_2, if_icmplt rest, ret 2

.method static keepsStack (I)J
  ldc 7L, iload 0, jsr sub, iload 0, jsr sub, lreturn
sub: astore 1, i2l, ladd, ret 1

.method static inLoop (I)I
  iconst_0, istore 1, goto test
sub: astore 2, iinc 1 3, iload 0, iconst_2, if_icmpeq test, ret 2
body: iinc 0 -1, jsr sub, iinc 1 100
test: iload 0, ifgt body, iload 1, ireturn

.method static locked (Ljava/lang/Object;I)I
.catch any from to any
  aload 0, astore 2, aload 2, monitorenter
from: bipush 12, iload 1, idiv, istore 3
to: jsr unlock, iload 3, ireturn
any: aload 2, monitorexit, athrow
unlock: astore 4, aload 2, monitorexit, ret 4
