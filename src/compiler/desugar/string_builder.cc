#include "compiler/desugar/string_builder.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kBuilder = "Ljava/lang/StringBuilder;";

std::string_view append_descriptor(std::string_view type) {
  switch (type[0]) {
    case 'Z': return "(Z)Ljava/lang/StringBuilder;";
    case 'C': return "(C)Ljava/lang/StringBuilder;";
    case 'J': return "(J)Ljava/lang/StringBuilder;";
    case 'F': return "(F)Ljava/lang/StringBuilder;";
    case 'D': return "(D)Ljava/lang/StringBuilder;";
    case 'B':
    case 'S':
    case 'I': return "(I)Ljava/lang/StringBuilder;";
    default:
      return type == "Ljava/lang/String;" ? "(Ljava/lang/String;)Ljava/lang/StringBuilder;"
                                          : "(Ljava/lang/Object;)Ljava/lang/StringBuilder;";
  }
}

}  // namespace

void StringBuilderCode::finish() {
  flush();
  code_.invoke(Op::kInvokevirtual, kBuilder, "toString", "()Ljava/lang/String;");
}

void StringBuilderCode::flush() {
  dex::Symbols& symbols = context_.symbols;
  if (!started_) {
    code_.allocate(symbols.type(kBuilder));
    if (!text_.empty()) code_.constant(symbols.string(text_));
    code_.invoke(Op::kInvokespecial, kBuilder, "<init>",
                 text_.empty() ? "()V" : "(Ljava/lang/String;)V");
    started_ = true;
  } else if (!text_.empty()) {
    code_.add(Op::kDup);
    code_.constant(symbols.string(text_));
    append_top(symbols.common().string);
  }
  text_.clear();
}

void StringBuilderCode::append_top(TypeId type) {
  code_.invoke(Op::kInvokevirtual, kBuilder, "append", append_descriptor(context_.symbols[type]));
  // Keeping the receiver instead of the result saves a move-result.
  code_.add(Op::kPop);
}

}  // namespace dexlab::desugar
