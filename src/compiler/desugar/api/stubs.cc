#include "compiler/desugar/api/stubs.h"

#include <fmt/core.h>

#include "compiler/desugar/helpers.h"

namespace dexlab::desugar {
namespace {

using program::ApiIndex;

/// Android 5.0 can fail to verify a super call of a method that a stub lacks.
constexpr int kSuperCallsToStubsApi = 22;

}  // namespace

bool may_have_stub(std::string_view descriptor) {
  constexpr std::string_view kJava[] = {"Ljava/", "Ljavax/", "Ljdk/", "Lsun/", "Lcom/sun/"};
  return std::ranges::none_of(kJava, [&](auto start) { return descriptor.starts_with(start); });
}

void Stubber::add_stubs_for(const Class& cls) {
  const auto add_supertype = [&](TypeId type) {
    if (need_of(type) != Need::kStub) return;
    if (!context_.lacks(kSuperCallsToStubsApi) || !is_called_as_super(cls, type)) add_stubs(type);
  };
  if (cls.superclass != TypeId::kNone) add_supertype(cls.superclass);
  for (const TypeId interface : cls.interfaces) add_supertype(interface);
  for (const Method& method : cls.methods) {
    if (method.body == nullptr) continue;
    for (const classfile::ExceptionRange& range : method.body->exception_ranges) {
      if (range.type != TypeId::kNone) add_stubs(range.type);
    }
  }
}

Stubber::Need Stubber::need_of(TypeId type) const {
  const ApiIndex::Class* entry = platform_.entry_of(type);
  if (entry == nullptr || entry->since <= context_.options.min_api) return Need::kNothing;
  if (!may_have_stub(symbols_[type])) return Need::kNothing;
  const Definition real = context_.hierarchy.find(type, Detail::kHeader);
  if (real && real.source != Source::kLibrary) return Need::kNothing;
  // An old device's subclass would not extend the stub. The verifier, which lets a missing class
  // pass, would then reject any class that uses the one as the other.
  return real && !entry->is(ApiIndex::Class::kHasOlderSubclass) ? Need::kStub : Need::kImpossible;
}

bool Stubber::is_called_as_super(const Class& cls, TypeId supertype) const {
  const auto is_super_call = [&](const Instruction& each) {
    return each.op == Op::kInvokespecial && symbols_[each.method].holder == supertype &&
           symbols_[each.method].name != symbols_.common().init;
  };
  return std::ranges::any_of(cls.methods, [&](const Method& method) {
    return method.body != nullptr && std::ranges::any_of(method.body->code, is_super_call);
  });
}

/// A stub loads only with those of its own supertypes, so it is all of them or none.
void Stubber::add_stubs(TypeId type) {
  if (!asked_.insert(context_.arena, raw(type))) return;
  ArenaVector<const Class*> needed;
  const bool is_impossible = context_.hierarchy.any_supertype(
      type, Detail::kHeader,
      [&](TypeId each, Definition real) {
        if (need_of(each) == Need::kImpossible) return true;
        needed.push_back(context_.arena, real.cls);
        return false;
      },
      [&](TypeId each) { return need_of(each) == Need::kNothing; });
  if (is_impossible || needed.empty()) return;
  if (!context_.options.has_place_for_globals) {
    context_.warn(
        fmt::format("devices below API {} lack {}; pass --globals-output, so that it gets a stub",
                    platform_.entry_of(type)->since, symbols_.describe(type)));
    return;
  }
  for (const Class* real : needed) {
    if (made_.insert(context_.arena, raw(real->type))) add_stub(*real);
  }
}

/// It has the form of D8's stubs, by which a merge knows that any one of several will do.
void Stubber::add_stub(const Class& real) {
  Class& stub = add_class(context_, real.type, Ownership::kGlobal);
  stub.access = dex::kAccPublic | dex::kAccSynthetic;
  if (real.is_interface()) stub.access |= dex::kAccInterface | dex::kAccAbstract;
  stub.superclass = real.superclass;
  stub.interfaces = ArenaVector(context_.arena.copy(real.interfaces));
  add_method(context_, stub, symbols_.method(symbols_[real.type], "<clinit>", "()V"),
             dex::kAccStatic | dex::kAccSynthetic)
      .throw_new("Ljava/lang/NoClassDefFoundError;");
}

}  // namespace dexlab::desugar
