package dalvik.annotation.optimization;

/** Stands in for the platform's annotation while the program is compiled by javac. */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface ReachabilitySensitive {}
