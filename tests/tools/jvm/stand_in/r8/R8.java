package com.android.tools.r8;

public final class R8 {
  private R8() {}

  public static String describe() {
    return "Google's R8, which uses " + D8.NAME;
  }
}
