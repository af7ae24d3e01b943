package com.android.tools.r8;

import com.android.tools.r8.references.ClassReference;

public interface GlobalSyntheticsConsumer {
  void accept(ByteDataView data, ClassReference context, DiagnosticsHandler handler);

  default void finished(DiagnosticsHandler handler) {}
}
