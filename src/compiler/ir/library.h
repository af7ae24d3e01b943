// The members of Java's core library whose behaviour the compiler counts on. No app can replace
// them.
#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::ir {

struct Library {
  explicit Library(dex::Symbols& symbols);

  /// Whether a call's result is always its first operand.
  bool returns_first_operand(const dex::MethodRef& method, const dex::Symbols& symbols) const {
    if (method.holder == objects) return method.name == require_non_null;
    return (method.holder == string_builder || method.holder == string_buffer) &&
           method.name == append && symbols[method.proto].return_type == method.holder;
  }

  dex::TypeId objects;
  dex::TypeId string_builder;
  dex::TypeId string_buffer;
  dex::StringId append;
  dex::StringId require_non_null;
  dex::MethodId new_empty_builder;
  dex::MethodId new_builder_of_string;
  dex::MethodId append_string;
};

}  // namespace dexlab::ir
