// The methods that stand in for the members of an enum that has become a number. A constant is one
// more than its ordinal, and null is 0.
#pragma once

#include "compiler/shrink/optimize/enums/enum_values.h"

namespace dexlab::shrink {

struct EnumHelpers {
  /// These two, and the getters, throw NullPointerException for 0.
  dex::MethodId ordinal;
  dex::MethodId name;
  /// As String.valueOf.
  dex::MethodId text;
  dex::MethodId values;
  std::map<dex::FieldId, dex::MethodId> getters;
  /// For the caller to put into the enum's class. Tracing removes those that are not called.
  std::vector<classfile::Method> methods;
};

EnumHelpers make_helpers(const PlainEnum& plain, const EnumTable& enums, Program& program);

}  // namespace dexlab::shrink
