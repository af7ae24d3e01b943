# A library as D8 writes it with --classfile --min-api 21, along with the classes that D8 adds.
.class 51 public abstract synthetic com/android/tools/r8/RecordTag
.method protected synthetic <init> ()V
  aload 0, invokespecial java/lang/Object <init> ()V, return

.class 51 public final synthetic com/android/tools/r8/DesugarVarHandle
.method public static first ()I
  iconst_1, ireturn
.method public static second ()I
  iconst_2, ireturn

.class 51 public interface abstract synthetic com/android/tools/r8/annotations/LambdaMethod java/lang/Object java/lang/annotation/Annotation

.class 51 public final synthetic $r8$backportedMethods$utility$Long$1$hashCode

.class 51 public final synthetic android/window/BackEvent
.method static <clinit> ()V
  new java/lang/NoClassDefFoundError, dup, invokespecial java/lang/NoClassDefFoundError <init> ()V
  athrow

.class 51 public interface abstract desugared_before/Named
.method public abstract name ()Ljava/lang/String;

.class 51 public final synthetic desugared_before/Named$-CC
.method public static $default$name (Ldesugared_before/Named;)Ljava/lang/String;
  ldc "default", areturn

.class 51 public final synthetic desugared_before/Point-IA

.class 51 public final desugared_before/Point com/android/tools/r8/RecordTag desugared_before/Named
.field private final x I
.method private <init> (I)V
  aload 0, invokespecial com/android/tools/r8/RecordTag <init> ()V
  aload 0, iload 1, putfield desugared_before/Point x I, return
.method synthetic <init> (ILdesugared_before/Point-IA;)V
  aload 0, iload 1, invokespecial desugared_before/Point <init> (I)V, return
.method static bridge synthetic -$$Nest$fgetx (Ldesugared_before/Point;)I
  aload 0, getfield desugared_before/Point x I, ireturn
.method public name ()Ljava/lang/String;
  aload 0, invokestatic desugared_before/Named$-CC $default$name (Ldesugared_before/Named;)Ljava/lang/String;
  areturn

.class 51 public desugared_before/Points
.method public static make (I)Ldesugared_before/Named;
  new desugared_before/Point, dup, iload 0, aconst_null
  invokespecial desugared_before/Point <init> (ILdesugared_before/Point-IA;)V, areturn
.method public static x (Ldesugared_before/Named;)I
  aload 0, checkcast desugared_before/Point
  invokestatic desugared_before/Point -$$Nest$fgetx (Ldesugared_before/Point;)I
  invokestatic com/android/tools/r8/DesugarVarHandle second ()I, iadd, ireturn

# A tool has added code to this interface since.
.class 52 public interface abstract desugared_before/Covered
.method public static added ()Ljava/lang/String;
  invokestatic desugared_before/Covered$-CC moved ()Ljava/lang/String;, areturn

.class 51 public final synthetic desugared_before/Covered$-CC
.method public static moved ()Ljava/lang/String;
  ldc "moved", areturn

.class 52 public desugared_before/Main
.method static print (Ljava/lang/String;)V
  getstatic java/lang/System out Ljava/io/PrintStream;, aload 0
  invokevirtual java/io/PrintStream println (Ljava/lang/String;)V, return
.method public static main ([Ljava/lang/String;)V
  iconst_5, invokestatic desugared_before/Points make (I)Ldesugared_before/Named;, dup
  invokeinterface desugared_before/Named name ()Ljava/lang/String;
  invokestatic desugared_before/Main print (Ljava/lang/String;)V
  invokestatic desugared_before/Points x (Ldesugared_before/Named;)I
  invokestatic java/lang/String valueOf (I)Ljava/lang/String;
  invokestatic desugared_before/Main print (Ljava/lang/String;)V
  invokestatic desugared_before/Covered added ()Ljava/lang/String;
  invokestatic desugared_before/Main print (Ljava/lang/String;)V, return
