// Writes the JVM code of replacements and of made-up methods.
#pragma once

#include "compiler/desugar/context.h"
#include "formats/classfile/code_builder.h"
#include "formats/dex/model/descriptors.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

struct Local {
  TypeId type;
  uint32_t slot;
};

class Emitter : public classfile::CodeBuilder {
 public:
  /// Temporaries take the slots from `first_free_slot` on.
  Emitter(Context& context, Body& body, uint32_t first_free_slot)
      : CodeBuilder(body, context.arena), context_(context), free_slot_(first_free_slot) {}

  /// Gives `method` a new, empty body.
  static Emitter for_method(Context& context, Method& method);

  using CodeBuilder::invoke;
  void invoke(Op op, std::string_view holder, std::string_view name, std::string_view descriptor);

  using CodeBuilder::load;
  void load(const Local& local) { load(letter(local.type), local.slot); }
  void load_parameters(ProtoId proto, uint32_t first_slot);
  /// Moves values from the stack to temporaries. The last type is that of the top.
  std::span<const Local> spill(std::span<const TypeId> types);

  /// Pushes a new object twice, ready for its constructor.
  void allocate(TypeId type);
  /// Makes an object from the constructor's arguments, which are on the stack.
  void construct(MethodId constructor);
  void require_non_null(uint32_t slot);
  void throw_new(std::string_view exception, std::string_view message = {});
  /// Emits the code of `emit` under a handler, whose label is returned for the caller to place.
  Label attempt(TypeId caught, FunctionRef<void()> emit);
  void pop(TypeId type);
  void return_from(ProtoId proto) { return_value(context_.symbols.shorty(proto)[0]); }

  /// Pushes a bootstrap method's argument and returns its type.
  TypeId load_constant(const Constant& constant);
  /// Casts, widens, boxes or unboxes the top of the stack, as LambdaMetafactory does.
  void convert(TypeId from, TypeId to);

  /// A descriptor's first character.
  char letter(TypeId type) const { return context_.symbols[type][0]; }
  bool is_reference(TypeId type) const { return dex::is_reference(letter(type)); }

 private:
  void widen(char from, char to);

  Context& context_;
  uint32_t free_slot_;
};

using dex::box_of;

FieldId add_field(Context& context, Class& holder, std::string_view name, TypeId type,
                  uint32_t access);

/// Adds a method to `holder`, and returns the emitter of its code.
Emitter add_method(Context& context, Class& holder, MethodId id, uint32_t access);

/// Puts what `emit` writes before all the code that `body` has.
void emit_first(Context& context, Body& body, FunctionRef<void(Emitter&)> emit);

}  // namespace dexlab::desugar
