#include "compiler/desugar/context.h"

#include "compiler/desugar/passes.h"
#include "support/error.h"

namespace dexlab::desugar {

Context::Context(Environment& environment, Class& cls, Arena& arena)
    : environment(environment),
      symbols(environment.symbols),
      hierarchy(environment.hierarchy),
      options(environment.options),
      arena(arena),
      cls(cls) {}

bool Context::needs_instance_accessors() {
  if (!needs_instance_accessors_) {
    needs_instance_accessors_ = !has_companion() && may_have_early_instances(*this, cls);
  }
  return *needs_instance_accessors_;
}

Method* Context::own_method(MethodId id) {
  for (; methods_indexed_ < cls.methods.size(); ++methods_indexed_) {
    method_positions_.insert(arena, raw(cls.methods[methods_indexed_].id), methods_indexed_);
  }
  const uint32_t* position = method_positions_.find(raw(id));
  return position == nullptr ? nullptr : &cls.methods[*position];
}

void Context::forget_method_positions() {
  method_positions_ = {};
  methods_indexed_ = 0;
}

Definition Context::require(TypeId type, Detail detail, std::string_view purpose) {
  const Definition definition = hierarchy.find(type, detail);
  if (!definition) report_missing(type, purpose);
  return definition;
}

void Context::report_missing(TypeId type, std::string_view purpose) {
  // An older android.jar lacks it, and it has nothing that desugaring needs.
  if (symbols[type] == "Ljava/lang/Record;") return;
  if (std::ranges::find(missing_, type, &MissingClass::type) == missing_.end()) {
    missing_.push_back(arena, {type, purpose});
  }
}

void Context::warn(std::string_view message) {
  const std::string line = locate(message);
  if (std::ranges::find(warnings_, line) == warnings_.end()) {
    warnings_.push_back(arena, arena.copy_text(line));
  }
}

void Context::refuse(std::string_view message) const { throw Error(locate(message)); }

std::string Context::locate(std::string_view message) const {
  const std::string place = current_method == MethodId::kNone ? symbols.describe(cls.type)
                                                              : symbols.describe(current_method);
  return fmt::format("{}: {}: {}", cls.origin, place, message);
}

void Context::add_helper(Class& helper, Ownership ownership) {
  helpers_.push_back(arena, {&helper, ownership});
}

}  // namespace dexlab::desugar
