// What an enum's class initialiser makes.
#pragma once

#include <map>

#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// For a program whose constructors are still as their compilers wrote them.
Ordinals read_ordinals(const World& world);

struct EnumConstant {
  dex::StringId name{};
  int32_t ordinal = -1;
  /// Numbers and strings. A field that is absent is zero.
  std::map<dex::FieldId, Value> fields;
};

/// An enum whose initialiser only makes its constants, from constants.
struct PlainEnum {
  ClassFacts* facts = nullptr;
  /// By ordinal.
  std::vector<EnumConstant> constants;
  /// For each static field but `all_constants`: the ordinal of the constant that it holds.
  Ordinals ordinals;
  /// The array that values() copies.
  dex::FieldId all_constants{};
};

std::optional<PlainEnum> read_plain_enum(const World& world, ClassFacts& cls);

}  // namespace dexlab::shrink
