package com.android.tools.r8;

public interface Diagnostic {
  String getDiagnosticMessage();
}
