package com.android.tools.r8;

public interface DiagnosticsHandler {
  void warning(Diagnostic warning);

  default void info(Diagnostic info) {}
}
