.class 52 special_calls/Own
.method <init> ()V
  aload 0, invokespecial java/lang/Object <init> ()V, return
.method public synchronized who (J)Ljava/lang/String;
  ldc "own", areturn
.method public final fixed ()Ljava/lang/String;
  ldc "fixed", areturn
.method private hidden ()Ljava/lang/String;
  ldc "hidden", areturn
.method direct ()Ljava/lang/String;
  aload 0, lconst_1, invokespecial special_calls/Own who (J)Ljava/lang/String;
  aload 0, invokespecial special_calls/Own fixed ()Ljava/lang/String;
  invokevirtual java/lang/String concat (Ljava/lang/String;)Ljava/lang/String;
  aload 0, invokevirtual special_calls/Own hidden ()Ljava/lang/String;
  invokevirtual java/lang/String concat (Ljava/lang/String;)Ljava/lang/String;, areturn

.class 52 interface abstract special_calls/OwnDefault
.method public who (J)Ljava/lang/String;
  ldc "default", areturn
.method public viaInterface ()Ljava/lang/String;
  aload 0, lconst_1, invokespecial special_calls/OwnDefault who (J)Ljava/lang/String;, areturn
