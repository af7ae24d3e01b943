package com.android.tools.r8;

public record ByteDataView(byte[] bytes) {
  public static ByteDataView of(byte[] bytes) {
    return new ByteDataView(bytes);
  }
}
