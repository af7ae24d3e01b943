#include "compiler/ir/library.h"

namespace dexlab::ir {
namespace {

constexpr std::string_view kBuilder = "Ljava/lang/StringBuilder;";

}  // namespace

Library::Library(dex::Symbols& symbols)
    : objects(symbols.type("Ljava/util/Objects;")),
      string_builder(symbols.type(kBuilder)),
      string_buffer(symbols.type("Ljava/lang/StringBuffer;")),
      append(symbols.string("append")),
      require_non_null(symbols.string("requireNonNull")),
      new_empty_builder(symbols.method(kBuilder, "<init>", "()V")),
      new_builder_of_string(symbols.method(kBuilder, "<init>", "(Ljava/lang/String;)V")),
      append_string(
          symbols.method(kBuilder, "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;")) {}

}  // namespace dexlab::ir
