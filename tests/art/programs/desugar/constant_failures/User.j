.class 55 constant_failures/User java/lang/Object java/lang/Runnable
.method static <clinit> ()V
  new constant_failures/User, dup, invokespecial constant_failures/User <init> ()V
  invokestatic constant_failures/Main elsewhere (Ljava/lang/Runnable;)V, return
.method <init> ()V
  aload 0, invokespecial java/lang/Object <init> ()V, return
.method public run ()V
  ldc dynamic early Ljava/lang/String; constant_failures/Main make (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  pop, return
.method static exception ()Ljava/lang/String;
  ldc dynamic exception Ljava/lang/String; constant_failures/Main make (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  areturn
.method static error ()Ljava/lang/String;
  ldc dynamic error Ljava/lang/String; constant_failures/Main make (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  areturn
.method static mistyped ()Ljava/lang/String;
  ldc dynamic mistyped Ljava/lang/String; constant_failures/Main make (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  areturn
