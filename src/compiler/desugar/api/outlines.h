// Makes outlines: static methods that each do one instruction's work, in classes that have nothing
// else. A device that cannot link one then has only that class to verify at run time.
#pragma once

#include "compiler/desugar/api/outline_policy.h"
#include "compiler/desugar/emitter.h"

namespace dexlab::desugar {

/// For one input class and its helpers.
class Outlines {
 public:
  Outlines(Context& context, const program::Platform& platform)
      : context_(context), symbols_(context.symbols), platform_(platform) {}

  /// The outline takes from the stack what the instruction takes. For a constructor call, it makes
  /// the object itself, and returns it.
  MethodId of(const Instruction& instruction, const OutlinePlan& plan);

  /// An outline that loads and initialises a class as `new` does, but makes no object.
  MethodId initialiser_of(TypeId type, const OutlinePlan& plan);

 private:
  struct Parameter {
    TypeId type;
    /// What the outline must cast the argument to, or kNone.
    TypeId cast{};
  };

  /// Equal for two instructions that have the same outline. Never zero.
  static uint64_t identity_of(const Instruction& instruction);

  MethodId make(const Instruction& instruction, const OutlinePlan& plan, TypeId result,
                std::span<const Parameter> parameters, FunctionRef<void(Emitter&)> emit);
  MethodId of_member(const Instruction& instruction, const OutlinePlan& plan);
  MethodId of_type(const Instruction& instruction, const OutlinePlan& plan);
  Parameter parameter_for(TypeId type) const;
  std::string key_of(const Instruction& instruction) const;
  Class& holder_for(const std::string& key, const OutlinePlan& plan);

  Context& context_;
  dex::Symbols& symbols_;
  const program::Platform& platform_;
  ArenaMap<MethodId> made_;
  ArenaMap<Class*> holders_;
};

}  // namespace dexlab::desugar
