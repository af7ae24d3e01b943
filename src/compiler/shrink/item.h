// A class or a member, as the shrinker's rules and reports name it.
#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::shrink {

/// A member's id names the class that declares it.
struct Item {
  enum class Kind : uint8_t { kClass, kField, kMethod };

  static Item of(dex::TypeId type) { return {Kind::kClass, raw(type)}; }
  static Item of(dex::FieldId field) { return {Kind::kField, raw(field)}; }
  static Item of(dex::MethodId method) { return {Kind::kMethod, raw(method)}; }

  dex::TypeId type() const { return dex::TypeId{id}; }
  dex::FieldId field() const { return dex::FieldId{id}; }
  dex::MethodId method() const { return dex::MethodId{id}; }

  bool operator==(const Item&) const = default;

  Kind kind = Kind::kClass;
  uint32_t id = 0;
};

}  // namespace dexlab::shrink
