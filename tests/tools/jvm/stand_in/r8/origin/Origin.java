package com.android.tools.r8.origin;

public class Origin {
  public static Origin unknown() {
    return new Origin();
  }
}
