// Follows the enums that may become numbers through a method's code.
#pragma once

#include "compiler/shrink/optimize/enums/constants.h"
#include "compiler/shrink/optimize/methods/edits.h"

namespace dexlab::shrink {

/// By the type of an enum, and by that of its arrays.
using EnumTable = IdTable<dex::TypeId, const PlainEnum*>;

/// What a call of the library does with an enum.
enum class EnumUse : uint8_t { kOther, kOrdinal, kName, kNullCheck, kText, kAppend };

EnumUse use_by(const ir::Instruction& call, const dex::Symbols& symbols);

/// The constructors, the class initialiser, values() and valueOf(), which go with the objects.
bool is_part_of_boxing(const MethodFacts& method, const EnumTable& enums,
                       const dex::Symbols& symbols);

/// Whether a method can have a value of one of the enums.
bool mentions_enum(const MethodFacts& method, const EnumTable& enums, const dex::Symbols& symbols);

/// For code that has just been loaded. Each type that it gives is in the table, or is kNone.
class EnumValues {
 public:
  EnumValues(const World& world, const EnumTable& enums, ir::Function& function);

  dex::TypeId operator[](ValueId value) const {
    return value < types_.size() ? types_[value] : dex::TypeId::kNone;
  }
  /// The type that an operand must have, unless it is the constant null.
  dex::TypeId wanted(ValueId user, size_t operand) const;

 private:
  dex::TypeId if_listed(dex::TypeId type) const {
    return enums_.get(type) == nullptr ? dex::TypeId::kNone : type;
  }
  dex::TypeId element_of(ValueId array) const;
  dex::TypeId wanted_by_call(const ir::Instruction& call, size_t operand) const;

  const World& world_;
  const EnumTable& enums_;
  const ir::Function& function_;
  std::vector<dex::TypeId> types_;
};

}  // namespace dexlab::shrink
