package com.android.tools.r8.references;

public final class Reference {
  private Reference() {}

  public static ClassReference classFromDescriptor(String descriptor) {
    return new ClassReference(descriptor.substring(1, descriptor.length() - 1));
  }
}
