.class 55 dynamic_constants/Covered
.method private static synthetic $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  ldc "class", invokestatic dynamic_constants/Main probes (Ljava/lang/String;)[Z, areturn
.method private static synthetic makeNull (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  ldc "null", invokestatic dynamic_constants/Main probes (Ljava/lang/String;)[Z, pop
  aconst_null, areturn
.method static first ()[Z
  ldc dynamic $jacocoData Ljava/lang/Object; dynamic_constants/Covered $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  checkcast [Z, dup, iconst_0, iconst_1, bastore, areturn
.method static second ()[Z
  ldc dynamic $jacocoData Ljava/lang/Object; dynamic_constants/Covered $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  checkcast [Z, dup, iconst_2, iconst_1, bastore, areturn
.method static otherName ()[Z
  ldc dynamic other Ljava/lang/Object; dynamic_constants/Covered $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  checkcast [Z, areturn
.method static nothing ()Ljava/lang/Object;
  ldc dynamic nothing Ljava/lang/Object; dynamic_constants/Covered makeNull (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
  areturn

.class 55 interface abstract dynamic_constants/CoveredInterface
.method private static synthetic $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  ldc "interface", invokestatic dynamic_constants/Main probes (Ljava/lang/String;)[Z, areturn
.method public hit ()[Z
  ldc dynamic $jacocoData Ljava/lang/Object; dynamic_constants/CoveredInterface $jacocoInit (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z
  checkcast [Z, dup, iconst_1, iconst_1, bastore, areturn
