# Early compilers did not mark interfaces abstract.
.class 45 interface old_versions/Marker
.method public abstract mark ()I

.class 45 old_versions/V45
.field static value J 5000000000L
.field static text Ljava/lang/String; "constant"
.field ignored I 7
.method static <clinit> ()V
  getstatic old_versions/V45 value J, lconst_1, ladd, putstatic old_versions/V45 value J, return
.method static sum (I)I
  iconst_0
loop: iload 0, iadd, iinc 0 -1, iload 0, ifgt loop, ireturn
.method static callMarker (Lold_versions/Marker;)I
  aload 0, invokeinterface old_versions/Marker mark ()I, ireturn

# The last version in which stack maps are optional; this one has none.
.class 50 old_versions/V50 java/lang/Object old_versions/Marker
.method <init> ()V
  aload 0, invokespecial java/lang/Object <init> ()V, return
.method public mark ()I
  bipush 50, ireturn
.method static strict sum (I)F
  fconst_0
loop: iload 0, i2f, fadd, iinc 0 -1, iload 0, ifgt loop, freturn

.class 51 old_versions/V51
.method static sum (I)D
  dconst_0
loop: iload 0, i2d, dadd, iinc 0 -1, iload 0, ifgt loop, dreturn
