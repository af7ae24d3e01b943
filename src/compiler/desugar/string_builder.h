// Emits code that joins text and values into a string.
#pragma once

#include "compiler/desugar/emitter.h"

namespace dexlab::desugar {

class StringBuilderCode {
 public:
  StringBuilderCode(Context& context, Emitter& code) : context_(context), code_(code) {}

  /// In modified UTF-8. Neighbouring pieces become one constant.
  void append_text(std::string_view text) { text_ += text; }

  /// `load()` pushes the value and returns its type.
  template <typename Load>
  void append_value(Load load) {
    flush();
    code_.add(Op::kDup);
    append_top(load());
  }

  /// Leaves the string on the stack.
  void finish();

 private:
  void flush();
  void append_top(TypeId type);

  Context& context_;
  Emitter& code_;
  std::string text_;
  bool started_ = false;
};

}  // namespace dexlab::desugar
