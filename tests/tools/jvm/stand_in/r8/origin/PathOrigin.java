package com.android.tools.r8.origin;

import java.nio.file.Path;

public final class PathOrigin extends Origin {
  private final Path path;

  public PathOrigin(Path path) {
    this.path = path;
  }

  public Path getPath() {
    return path;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
