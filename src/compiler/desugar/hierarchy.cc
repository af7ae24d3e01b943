#include "compiler/desugar/hierarchy.h"

namespace dexlab::desugar {
namespace {

bool search(Context& context, TypeId start, Detail detail, bool with_interfaces,
            FunctionRef<bool(TypeId, Definition)> matches) {
  ArenaVector<TypeId> queue;
  ArenaSet seen;
  const auto enqueue = [&](TypeId type) {
    if (type != TypeId::kNone && seen.insert(context.arena, raw(type))) {
      queue.push_back(context.arena, type);
    }
  };
  enqueue(start);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
  for (size_t i = 0; i < queue.size(); ++i) {
    const Definition definition = context.environment.class_path.find(queue[i], detail);
    if (matches(queue[i], definition)) return true;
    if (!definition) continue;
    enqueue(definition->superclass);
    if (with_interfaces) std::ranges::for_each(definition->interfaces, enqueue);
  }
  return false;
}

}  // namespace

bool any_supertype(Context& context, TypeId type, Detail detail,
                   FunctionRef<bool(TypeId, Definition)> matches) {
  return search(context, type, detail, true, matches);
}

bool any_superclass(Context& context, TypeId type, Detail detail,
                    FunctionRef<bool(TypeId, Definition)> matches) {
  return search(context, type, detail, false, matches);
}

const Method* declared_method(const dex::Symbols& symbols, const Class& cls, uint64_t signature) {
  for (const Method& method : cls.methods) {
    if (signature_of(symbols[method.id]) == signature) return &method;
  }
  return nullptr;
}

}  // namespace dexlab::desugar
