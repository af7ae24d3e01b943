// The class of each reference, and whether it is null, as far as the method itself tells. This asks
// no class hierarchy, so two different classes join to Object.
#pragma once

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// An element of the lattice. The default is its bottom: no value has arrived yet.
struct Type {
  bool may_be_null = false;
  /// kNone if no object arrives.
  dex::TypeId declared{};
  /// Whether `declared` is only a supertype of several, or stands for an unknown class.
  bool is_vague = false;

  bool is_null() const { return declared == dex::TypeId::kNone; }
  bool operator==(const Type&) const = default;
};

/// Most questions are answered by the defining instruction. The first that meets a phi has the
/// whole method solved; the answers stay true while passes only remove code, and do not cover new
/// values.
class Types {
 public:
  explicit Types(Function& function) : function_(function) {}

  Type of(ValueId reference);

 private:
  Type of_definition(ValueId id) const;
  Type element_of(const Type& array) const;
  Type join(const Type& a, const Type& b) const;
  Type evaluate(ValueId id) const;
  void solve();

  Function& function_;
  /// By value.
  std::span<Type> solved_;
};

}  // namespace dexlab::ir
