.class 49 stack_ops/Stack

.method static narrow (IIII)V
  iload 0, iload 1, dup_x1
    .repeat 3 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, iload 2, dup_x2
    .repeat 4 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, dup2
    .repeat 4 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, iload 2, dup2_x1
    .repeat 5 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, iload 2, iload 3, dup2_x2
    .repeat 6 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, swap
    .repeat 2 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  iload 0, iload 1, iload 2, iload 3, pop2, nop, dup, pop
    .repeat 2 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  return

.method static wide (JJII)V
  lload 0, iload 4, dup_x2
    invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  lload 0, dup2
    .repeat 2 invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main end ()V
  iload 4, lload 0, dup2_x1
    invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main end ()V
  lload 0, lload 2, dup2_x2
    .repeat 3 invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main end ()V
  iload 4, iload 5, lload 0, dup2_x2
    invokestatic stack_ops/Main l (J)V
    .repeat 2 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main end ()V
  lload 0, iload 4, iload 5, dup2_x2
    .repeat 2 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main l (J)V
    .repeat 2 invokestatic stack_ops/Main i (I)V
    invokestatic stack_ops/Main end ()V
  lload 0, lload 2, pop2
    invokestatic stack_ops/Main l (J)V
    invokestatic stack_ops/Main end ()V
  return

.method static acrossLoop (I)I
  iconst_1, bipush 100
loop: swap, iconst_2, imul, iinc 0 -1, iload 0, ifgt loop
  isub, ireturn

.method static overlappingLocals (JI)J
  lload 0, iload 2, istore 0, lstore 1, lload 1, iload 0, istore 2, dconst_1, dstore 0
  iload 2, i2l, ladd, dload 0, d2l, ladd, lreturn

.method static swapsUninitialised (Ljava/lang/String;)Ljava/lang/Object;
  aload 0, new java/lang/StringBuilder, dup_x1, swap
  invokespecial java/lang/StringBuilder <init> (Ljava/lang/String;)V, areturn
