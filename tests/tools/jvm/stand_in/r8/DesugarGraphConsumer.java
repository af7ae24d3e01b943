package com.android.tools.r8;

import com.android.tools.r8.origin.Origin;

public interface DesugarGraphConsumer {
  void accept(Origin dependent, Origin dependency);

  default void acceptProgramNode(Origin node) {}

  default void finished() {}
}
