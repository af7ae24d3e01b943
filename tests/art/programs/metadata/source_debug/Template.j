.class 49 source_debug/Template
.source Template.jsp SMAP-of-a-template
.method static here ()Ljava/lang/Throwable;
  .line 7
  new java/lang/Throwable, dup, invokespecial java/lang/Throwable <init> ()V, areturn
