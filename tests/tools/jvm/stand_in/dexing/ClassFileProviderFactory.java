package com.android.builder.dexing.r8;

import com.android.tools.r8.ClassFileResourceProvider;
import java.nio.file.Path;
import java.util.Collection;

public final class ClassFileProviderFactory {
  private final ClassFileResourceProvider provider = new ClassFileResourceProvider() {};

  public ClassFileProviderFactory(Collection<Path> paths) {}

  public ClassFileResourceProvider getOrderedProvider() {
    return provider;
  }
}
