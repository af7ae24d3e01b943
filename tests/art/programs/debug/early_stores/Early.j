.class 49 early_stores/Early

.method static stop ()V
  return
.method static count ()I
  bipush 7, ireturn

# As kotlinc inlines a function: the receiver is stored, then the arguments are computed.
.method static inlined ()V
.line 1, ldc "receiver", astore 0
  invokestatic early_stores/Early count ()I, invokestatic early_stores/Early count ()I, imul, istore 1
a: .line 2, invokestatic early_stores/Early stop ()V
b: return
.local 0 this_$iv Ljava/lang/String; a b, .local 1 n$iv I a b

# The code leaves the scope and comes back, by a jump and by an exception.
.method static leavesAndReturns (I)V
.catch java/lang/ArithmeticException outside back handler
.line 1, ldc 40L, lstore 1
a: .line 2, invokestatic early_stores/Early stop ()V, iload 0, iflt b, goto outside
handler: pop, iinc 0 -1, goto a
b: return
outside: .line 3, invokestatic early_stores/Early count ()I, i2l, iload 0, i2l, ldiv, pop2, iinc 0 -1
back: goto a
.local 1 wide J a b

# The table claims more than is true. A debugger must still find nothing but an object or null.
.method static unassigned (Z)I
a: .line 1, invokestatic early_stores/Early count ()I, iload 0, ifeq b
  ldc "late", astore 1
b: .line 2, invokestatic early_stores/Early count ()I, iadd, ireturn
c: .local 1 late Ljava/lang/String; a c
