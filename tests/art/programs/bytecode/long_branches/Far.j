.class 49 long_branches/Far
.field static count I

.method static step ()V
  getstatic long_branches/Far count I, iconst_1, iadd, putstatic long_branches/Far count I, return

# A call takes three bytes here and three code units in DEX.
.method static branches (I)I
top: iload 0, ifeq end
  iload 0, lookupswitch body 2 skip
body: .repeat 11500 invokestatic long_branches/Far step ()V
skip: iinc 0 -1, iload 0, ifgt top
end: getstatic long_branches/Far count I, ireturn

.method static guarded (I)I
.catch java/lang/ArithmeticException from to handler
from: iconst_1, iload 0, idiv, pop
  .repeat 21800 invokestatic long_branches/Far step ()V
  iconst_1, iload 0, iconst_1, isub, idiv, ireturn
to: handler: pop, getstatic long_branches/Far count I, ireturn

.method static wideGoto (I)I
  iload 0, ifne skip, goto end
skip: .repeat 12000 iinc 0 3
end: iload 0, ireturn
