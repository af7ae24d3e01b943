package dexlab.backports;

import android.os.Build;
import android.util.SparseArray;
import java.lang.reflect.Method;
import sun.misc.Unsafe;

/** Members that the JDK's public API lacks. They compile against stubs/. */
public final class AndroidBackports {
  private static final int MINOR_VERSIONS = 100_000;

  /** Kotlin calls it for {@code array[key] = value}. */
  @Backport(owner = SparseArray.class, api = 31, instance = true)
  public static <E> void set(SparseArray<E> array, int key, E value) {
    if (array.getClass() != SparseArray.class) {
      Class<?>[] parameters = {int.class, Object.class};
      Method override = Overrides.find(array, SparseArray.class, "set", parameters);
      if (override != null) {
        Overrides.call(override, array, new Object[] {key, value});
        return;
      }
    }
    array.put(key, value);
  }

  public static <E> void setOfBase(SparseArray<E> array, int key, E value) {
    array.put(key, value);
  }

  @Backport(owner = Build.class, api = 36)
  public static int getMajorSdkVersion(int full) {
    return full / MINOR_VERSIONS;
  }

  @Backport(owner = Build.class, api = 36)
  public static int getMinorSdkVersion(int full) {
    return full % MINOR_VERSIONS;
  }

  /** Stands in for the field; see sdk_versions.cc. */
  public static int sdkIntFull() {
    int major = Build.VERSION.SDK_INT;
    return major < 36 ? major * MINOR_VERSIONS : Build.VERSION.SDK_INT_FULL;
  }

  /** On API 31, it can fail although the value is the expected one. */
  @Backport(owner = Unsafe.class, api = 32, instance = true)
  public static boolean compareAndSwapObject(
      Unsafe unsafe, Object holder, long offset, Object expected, Object update) {
    while (!unsafe.compareAndSwapObject(holder, offset, expected, update)) {
      if (unsafe.getObjectVolatile(holder, offset) != expected) {
        return false;
      }
    }
    return true;
  }
}
