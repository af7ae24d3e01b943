package dexlab.backports;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public static method that stands in for the library method of the same name and erased
 * signature, on devices that lack it or have it wrong.
 *
 * <p>The compiler copies single methods into the user's program, so a backport uses no lambda,
 * nested class or field. It may call static methods of this package, which are copied with it, and
 * library methods, which are backported in turn. A call to the very method that it replaces goes to
 * the library. It may also make objects of this package's classes, which are copied whole; their
 * constructors are public, and no signature names them.
 *
 * <p>The backport of a method {@code f} that can be overridden must look for the override, with
 * {@link Overrides}. A method {@code fOfBase} beside it serves calls of {@code super.f}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Backport {
  /** The library class that declares the method. */
  Class<?> owner() default void.class;

  /** In place of the owner, the name of a class that is newer than JDK 17, which builds this. */
  String ownerName() default "";

  /** The first API level that needs no backport. */
  int api();

  /** Whether the library method is an instance method, with the first parameter as its receiver. */
  boolean instance() default false;
}
