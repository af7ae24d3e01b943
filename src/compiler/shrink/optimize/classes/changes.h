// Gives classes and members new identities throughout the program.
#pragma once

#include "compiler/program/symbol_rewriter.h"
#include "compiler/shrink/optimize/methods/edits.h"
#include "compiler/shrink/optimize/world.h"

namespace dexlab::shrink {

/// Members are listed by their declarations. The classes in their new ids then go through
/// `classes`.
class Changes final : public program::SymbolMap {
 public:
  explicit Changes(World& world) : world_(world) {}

  dex::TypeId type(dex::TypeId type) override;
  dex::FieldId field(dex::FieldId field) override;
  dex::MethodId method(dex::MethodId method) override;

  /// What a type or a method will be, by the changes that are listed so far.
  template <typename Id>
  Id rewritten(Id id) {
    return static_cast<Id>(
        program::rewrite_value(dex::Value::of(id), *this, world_.symbols, world_.program.arena())
            .bits);
  }

  /// Rewrites all code and all classes. `edit` gets each method's code first, under the old
  /// symbols. A merged class is left with its members, for the caller to move. The world is then
  /// out of date.
  void apply(FunctionRef<void(const MethodFacts&, ir::Function&)> edit);
  /// The same, for a caller that has rewritten the code.
  void apply_to_classes();

  IdTable<dex::TypeId, dex::TypeId> classes;
  IdTable<dex::FieldId, dex::FieldId> fields;
  IdTable<dex::MethodId, dex::MethodId> methods;
  bool changes_classes = false;
  /// Methods that go. Another takes over their calls.
  IdTable<dex::MethodId, uint8_t> is_dropped;
  /// Fields whose place another takes.
  IdTable<dex::FieldId, uint8_t> is_shared;

 private:
  bool affects(const MethodFacts& user) const;
  void rewrite_classes();

  World& world_;
};

/// The same method, with an int after its parameters.
dex::MethodId with_int_parameter(dex::MethodId method, dex::Symbols& symbols);
/// These two give a method's code that parameter, and a call its argument.
ValueId add_int_parameter(ir::Function& function);
void add_int_argument(ir::Function& function, ValueId call, int32_t value);

}  // namespace dexlab::shrink
