.class 49 copied_locks/Locks

.method static held (Ljava/lang/Object;)V
  getstatic java/lang/System out Ljava/io/PrintStream;
  aload 0, invokestatic java/lang/Thread holdsLock (Ljava/lang/Object;)Z
  invokevirtual java/io/PrintStream println (Z)V, return

.method static storedTwice (Ljava/lang/Object;)V
.catch any a b handler
start: aload 0, dup, astore 1, dup, astore 1, monitorenter
a: aload 0, invokestatic copied_locks/Locks held (Ljava/lang/Object;)V
b: aload 1, monitorexit, return
handler: aload 1, monitorexit, athrow
end: .local 1 lock Ljava/lang/Object; a end

# It locks through one local, unlocks through another, and reuses the first meanwhile.
.method static otherLocal (Ljava/lang/Object;I)V
.catch any a b handler
start: aload 0, astore 2, iconst_0, pop, aload 0, monitorenter
a: aload 0, invokestatic copied_locks/Locks held (Ljava/lang/Object;)V
  ldc "other", astore 0, aload 2, astore 2, iinc 1 -1, iload 1, ifgt a
b: aload 2, monitorexit, return
handler: aload 2, monitorexit, athrow
end: .local 0 first Ljava/lang/Object; start end, .local 2 second Ljava/lang/Object; a end

.method static castCopy (Ljava/lang/Object;)V
.catch any a b handler
  aload 0, checkcast java/lang/String, astore 1, aload 0, monitorenter
a: aload 0, invokestatic copied_locks/Locks held (Ljava/lang/Object;)V
b: aload 1, monitorexit, return
handler: aload 1, monitorexit, athrow

.method static loadedAgain ()V
.catch any a b handler
  ldc class Ljava/lang/String;, monitorenter
a: ldc class Ljava/lang/String;, invokestatic copied_locks/Locks held (Ljava/lang/Object;)V
  ldc class Ljava/lang/String;
b: monitorexit, return
.catch any handler c handler
handler: ldc class Ljava/lang/String;
c: monitorexit, athrow
