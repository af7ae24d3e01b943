// A backported method is dispatched to overrides, and reached through subclasses and super calls.
// no dex if api<31: backport_overrides/Main\$Plain;\.\w+ValueExact
// no dex if api<31: invoke-super.*BigInteger;\.\w+ValueExact
// d8 fails: it ignores the overrides.
package backport_overrides;

import java.math.*;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.*;

@SuppressWarnings("serial")
class Main {
  static class Plain extends BigInteger { Plain(String digits) { super(digits); } }

  private static class Odd extends Plain {
    Odd() { super("5"); }

    @Override public int intValueExact() { return super.intValueExact() + 100; }

    @Override public long longValueExact() { throw new IllegalStateException("own"); }
  }

  static class Heir extends Odd {}

  static class Kept extends BigDecimal {
    Kept() { super("0.00"); }

    @Override public BigDecimal stripTrailingZeros() { return this; }
  }

  static class Refusing extends AtomicReferenceFieldUpdater<Object, Object> {
    @Override public boolean compareAndSet(Object holder, Object expected, Object update) { return false; }
    @Override public boolean weakCompareAndSet(Object holder, Object expected, Object update) { return false; }
    @Override public void set(Object holder, Object value) {}
    @Override public void lazySet(Object holder, Object value) {}
    @Override public Object get(Object holder) { return null; }
  }

  public static void main(String[] args) {
    ToIntFunction<BigInteger> reference = BigInteger::intValueExact;
    for (BigInteger value : new BigInteger[] {BigInteger.TEN, new Plain("3"), new Odd(), new Heir()}) {
      System.out.println(value.intValueExact() + " " + reference.applyAsInt(value) + " " + value.byteValueExact());
      try {
        System.out.println(value.longValueExact());
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
    System.out.println(new Plain("4").shortValueExact() + " " + new Heir().intValueExact());
    for (BigDecimal zero : new BigDecimal[] {new BigDecimal("0.00"), new BigDecimal("0.00") {}, new Kept()}) {
      System.out.println(zero.stripTrailingZeros());
    }
    AtomicReferenceFieldUpdater<Object, Object> updater = new Refusing();
    System.out.println(updater.compareAndSet(args, null, "a"));
  }
}
