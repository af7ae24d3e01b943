// Reads the method handles and the arguments of dynamic call sites and constants.
#pragma once

#include "compiler/desugar/emitter.h"

namespace dexlab::desugar {

constexpr std::string_view kConstantBootstraps = "Ljava/lang/invoke/ConstantBootstraps;";

/// A method handle, as the code that does the same.
struct Handle {
  /// A field access or an invoke.
  Instruction use;
  /// Whether an object is allocated first, for `use` to initialise.
  bool constructs = false;
  /// What it takes from the stack and leaves there.
  ProtoId type{};
};

/// The instruction that accesses the member of a method handle constant.
Instruction use_of(const dex::Symbols& symbols, const Constant& handle);

/// What a field access takes from the stack and leaves there.
ProtoId type_of_field_access(dex::Symbols& symbols, const Instruction& access);

Handle read_handle(Context& context, const Constant& handle);

/// The constant of a kConstMethodHandle instruction.
Constant handle_constant(const Instruction& instruction);

/// Emits what must precede the handle's arguments.
void begin_call(Context& context, Emitter& code, const Handle& handle);

/// Emits all the code of a method that does what `handle` does with its arguments. If it
/// `has_receiver`, it is an instance method of the input class.
void emit_forwarding(Context& context, Emitter& code, const Handle& handle, bool has_receiver);

/// A new method of the input class that does what `handle` does, with that class's rights.
Handle through_accessor(Context& context, const Handle& handle);

/// Whether the bootstrap method is a static method of this name in this class.
bool is_bootstrapped_by(const dex::Symbols& symbols, const Dynamic& dynamic,
                        std::string_view holder, std::string_view name);

/// Takes the static arguments in order, and refuses those of the wrong kind.
class BootstrapArguments {
 public:
  BootstrapArguments(Context& context, const Dynamic& dynamic)
      : context_(context), dynamic_(dynamic), rest_(dynamic.arguments) {}

  bool empty() const { return rest_.empty(); }
  std::span<const Constant> rest() const { return rest_; }

  const Constant& any();
  int32_t number() { return static_cast<int32_t>(next(dex::ValueType::kInt)); }
  StringId string() { return StringId{next(dex::ValueType::kString)}; }
  TypeId type() { return TypeId{next(dex::ValueType::kType)}; }
  ProtoId proto() { return ProtoId{next(dex::ValueType::kMethodType)}; }
  Handle handle();

  /// Refuses the input unless `condition` holds.
  void expect(bool condition) const;

 private:
  uint32_t next(dex::ValueType type);

  Context& context_;
  const Dynamic& dynamic_;
  std::span<const Constant> rest_;
};

inline bool is_constant(const Constant& constant, dex::ValueType type) {
  return constant.dynamic == nullptr && constant.value.type == type;
}

/// The id of a constant that is a string, type, method type or method handle.
template <typename Id>
Id id_of(const Constant& constant) {
  return Id{static_cast<uint32_t>(constant.value.bits)};
}

}  // namespace dexlab::desugar
