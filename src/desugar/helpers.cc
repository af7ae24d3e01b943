#include "desugar/helpers.h"

#include <fmt/core.h>

#include <optional>

namespace dexlab::desugar {
namespace {

constexpr std::string_view kSharedPackage = "dexlab/";
constexpr std::string_view kSharedPrefix = "-$";
constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Enough for 64 bits.
constexpr size_t kDigitCount = 11;

/// The API level and the mode count, because they decide how the helper's own code is compiled.
uint64_t hash_key(const Context& context, std::string_view key) {
  return (hash_text(key) ^ hash_words(context.options.min_api, context.options.debug ? 1 : 0)) | 1;
}

Class& add_shared_class(Context& context, std::string_view package, uint64_t hash) {
  std::string name = fmt::format("L{}{}", package, kSharedPrefix);
  for (size_t i = 0; i < kDigitCount; ++i, hash /= kDigits.size()) {
    name += kDigits[hash % kDigits.size()];
  }
  return add_class(context, context.symbols.type(name + ";"), Ownership::kShared);
}

Class& add_owned_class(Context& context) {
  const std::string suffix = fmt::format("$-{}", context.made.owned_class_count++);
  return add_class(context, with_suffix(context.symbols, context.cls.type, suffix),
                   Ownership::kOwned);
}

/// A class that is shared in `package`, if there is one and the build is final.
TypeId keyed_class(Context& context, std::string_view key, std::optional<std::string_view> package,
                   FunctionRef<void(Class&)> fill) {
  const uint64_t hash = hash_key(context, key);
  if (const TypeId* made = context.made.classes.find(hash)) return *made;
  Class& helper = package && !context.options.intermediate
                      ? add_shared_class(context, *package, hash)
                      : add_owned_class(context);
  context.made.classes.insert(context.arena, hash, helper.type);
  fill(helper);
  return helper.type;
}

}  // namespace

bool is_shared_helper(std::string_view descriptor) {
  if (descriptor == kRecordTag) return true;
  if (!descriptor.starts_with('L')) return false;
  const std::string_view name =
      dex::internal_name(descriptor).substr(dex::package_of(descriptor).size());
  return name.size() == kSharedPrefix.size() + kDigitCount && name.starts_with(kSharedPrefix) &&
         name.find_first_not_of(kDigits, kSharedPrefix.size()) == std::string_view::npos;
}

Class& add_class(Context& context, TypeId type, Ownership ownership) {
  Class& helper = *context.arena.make<Class>();
  helper.access = dex::kAccPublic | dex::kAccFinal | dex::kAccSynthetic;
  helper.version = 52;
  helper.type = type;
  helper.superclass = context.symbols.common().object;
  helper.origin = context.cls.origin;
  context.add_helper(helper, ownership);
  return helper;
}

TypeId with_suffix(dex::Symbols& symbols, TypeId type, std::string_view suffix) {
  std::string descriptor(symbols[type]);
  return symbols.type(descriptor.insert(descriptor.size() - 1, suffix));
}

TypeId satellite_class(Context& context, std::string_view key, bool is_sharable,
                       FunctionRef<void(Class&)> fill) {
  std::optional<std::string_view> package;
  if (is_sharable) package = dex::package_of(context.symbols[context.cls.type]);
  return keyed_class(context, key, package, [&](Class& helper) {
    context.satellites.push_back(context.arena, &helper);
    fill(helper);
  });
}

TypeId library_class(Context& context, std::string_view key, FunctionRef<void(Class&)> fill) {
  return keyed_class(context, key, kSharedPackage, fill);
}

MethodId static_helper(Context& context, std::string_view key, StringId name, ProtoId proto,
                       FunctionRef<void(Emitter&)> fill) {
  dex::Symbols& symbols = context.symbols;
  const uint64_t hash = hash_key(context, key);
  if (const MethodId* made = context.made.static_helpers.find(hash)) return *made;

  Class* holder = context.made.static_helper_class;
  if (!context.options.intermediate) {
    holder = &add_shared_class(context, kSharedPackage, hash);
  } else if (holder == nullptr) {
    holder = context.made.static_helper_class = &add_owned_class(context);
  }
  MethodId id = symbols.method({holder->type, name, proto});
  if (std::ranges::find(holder->methods, id, &Method::id) != holder->methods.end()) {
    name = symbols.string(fmt::format("{}-{}", symbols[name], holder->methods.size()));
    id = symbols.method({holder->type, name, proto});
  }
  context.made.static_helpers.insert(context.arena, hash, id);
  Emitter code = add_method(context, *holder, id, dex::kAccPublic | dex::kAccStatic);
  fill(code);
  return id;
}

MethodId fresh_method(Context& context, std::string_view purpose, ProtoId proto) {
  for (;;) {
    const std::string name = fmt::format("-{}${}", purpose, context.made.method_count++);
    const MethodId id =
        context.symbols.method({context.cls.type, context.symbols.string(name), proto});
    if (context.own_method(id) == nullptr) return id;
  }
}

uint32_t accessor_flags(const Context& context) {
  constexpr uint32_t kFlags = dex::kAccStatic | dex::kAccSynthetic;
  return context.cls.is_interface() ? kFlags | dex::kAccPublic : kFlags;
}

void describe(std::string& key, const dex::Symbols& symbols, ProtoId proto) {
  key += '(';
  for (const TypeId type : symbols.parameters(proto)) key += symbols[type];
  key += ')';
  key += symbols[symbols[proto].return_type];
}

void describe(std::string& key, const dex::Symbols& symbols, MethodId method) {
  key += symbols[symbols[method].holder];
  key += symbols[symbols[method].name];
  describe(key, symbols, symbols[method].proto);
}

}  // namespace dexlab::desugar
