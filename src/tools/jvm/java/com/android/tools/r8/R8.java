package com.android.tools.r8;

/** .NET for Android runs this class from the same jar as D8, so it has to say what went wrong. */
public final class R8 {
  private R8() {}

  public static void main(String[] arguments) {
    D8.fail("dexlab.jar stands in for D8 only. Leave AndroidR8JarPath at Google's r8.jar in a build"
        + " that sets AndroidLinkTool or AndroidEnableMultiDex, as docs/build-tools.md shows");
  }
}
