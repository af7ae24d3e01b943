#include "compiler/desugar/helpers.h"

#include <fmt/core.h>

#include <optional>

#include "formats/dex/model/method_descriptors.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kSharedPackage = "dexlab/";
constexpr std::string_view kSharedPrefix = "-$";
constexpr std::string_view kVerboseMark = "$$ExternalSynthetic";
constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Enough for 64 bits.
constexpr size_t kDigitCount = 11;
/// A tag has to differ only from those of a class's few supertypes.
constexpr size_t kTagDigitCount = 6;

std::string digits_of(uint64_t hash, size_t count = kDigitCount) {
  std::string digits;
  for (; digits.size() < count; hash /= kDigits.size()) digits += kDigits[hash % kDigits.size()];
  return digits;
}

/// The API level and the mode count, because they decide how the helper's own code is compiled.
uint64_t hash_key(const Context& context, std::string_view key) {
  return (hash_text(key) ^ hash_words(context.options.min_api, context.options.debug ? 1 : 0)) | 1;
}

/// Under a provisional name, which name_shared_helpers replaces.
Class& add_shared_class(Context& context, std::string_view package, std::string_view key,
                        std::string_view kind) {
  std::string name =
      fmt::format("L{}{}{}", package, kSharedPrefix, digits_of(hash_key(context, key)));
  if (context.options.verbose_names) name.append(kVerboseMark).append(kind);
  return add_class(context, context.symbols.type(name + ";"), Ownership::kShared);
}

TypeId next_verbose_name(Context& context, std::string_view kind) {
  const uint64_t key = hash_text(kind) | 1;
  context.made.numbers.insert(context.arena, key, 0);
  for (uint32_t& number = *context.made.numbers.find(key);;) {
    const TypeId type = with_suffix(context.symbols, context.cls.type,
                                    fmt::format("{}{}{}", kVerboseMark, kind, number++));
    // A library that D8 desugared has class files of such names. One in DEX is an earlier output.
    const Definition found = context.hierarchy.find(type, Detail::kHeader);
    if (!found || found->version == 0) return type;
  }
}

Class& add_owned_class(Context& context, std::string_view kind) {
  const TypeId type = context.options.verbose_names
                          ? next_verbose_name(context, kind)
                          : with_suffix(context.symbols, context.cls.type,
                                        fmt::format("$-{}", context.made.owned_class_count++));
  return add_class(context, type, Ownership::kOwned);
}

/// A class that is shared in `package`, if there is one and the build is final.
TypeId keyed_class(Context& context, std::string_view key, std::optional<std::string_view> package,
                   std::string_view kind, FunctionRef<void(Class&)> fill) {
  const uint64_t hash = hash_key(context, key);
  if (const TypeId* made = context.made.classes.find(hash)) return *made;
  Class& helper = package && !context.options.intermediate
                      ? add_shared_class(context, *package, key, kind)
                      : add_owned_class(context, kind);
  context.made.classes.insert(context.arena, hash, helper.type);
  fill(helper);
  return helper.type;
}

}  // namespace

bool is_shared_helper(std::string_view descriptor) {
  if (descriptor == kRecordTag || descriptor == kMatchException) return true;
  if (!descriptor.starts_with('L')) return false;
  std::string_view name = dex::internal_name(descriptor).substr(dex::package_of(descriptor).size());
  if (name.starts_with(kSharedPrefix)) name = name.substr(0, name.find(kVerboseMark));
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
                       FunctionRef<void(Class&)> fill, std::string_view kind) {
  std::optional<std::string_view> package;
  if (is_sharable) package = dex::package_of(context.symbols[context.cls.type]);
  return keyed_class(context, key, package, kind, [&](Class& helper) {
    context.satellites.push_back(context.arena, &helper);
    fill(helper);
  });
}

TypeId stable_satellite_class(Context& context, std::string_view key,
                              FunctionRef<void(Class&)> fill) {
  const TypeId type =
      with_suffix(context.symbols, context.cls.type, "$-" + digits_of(hash_text(key)));
  if (context.made.classes.insert(context.arena, raw(type), type)) {
    fill(
        *context.satellites.push_back(context.arena, &add_class(context, type, Ownership::kOwned)));
  }
  return type;
}

TypeId shared_class_name(Context& context, TypeId provisional, std::string_view description) {
  std::string name(context.symbols[provisional]);
  const size_t digits = 1 + dex::package_of(name).size() + kSharedPrefix.size();
  return context.symbols.type(
      name.replace(digits, kDigitCount, digits_of(hash_key(context, description))));
}

TypeId library_class(Context& context, std::string_view key, FunctionRef<void(Class&)> fill,
                     std::string_view kind) {
  return keyed_class(context, key, kSharedPackage, kind, fill);
}

MethodId static_helper(Context& context, std::string_view key, StringId name, ProtoId proto,
                       FunctionRef<void(Emitter&)> fill, std::string_view kind) {
  dex::Symbols& symbols = context.symbols;
  const uint64_t hash = hash_key(context, key);
  if (const MethodId* made = context.made.static_helpers.find(hash)) return *made;

  Class* holder = context.made.static_helper_class;
  if (!context.options.intermediate) {
    holder = &add_shared_class(context, kSharedPackage, key, kind);
  } else if (holder == nullptr) {
    holder = context.made.static_helper_class = &add_owned_class(context, kind);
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

bool is_fresh_method(const dex::Symbols& symbols, const Method& method) {
  return method.is(dex::kAccSynthetic) && symbols[symbols[method.id].name].starts_with('-');
}

std::string class_tag(std::string_view descriptor) {
  return "-" + digits_of(hash_text(descriptor), kTagDigitCount);
}

MethodId tagged_method(dex::Symbols& symbols, MethodId method, ProtoId proto) {
  const MethodRef& ref = symbols[method];
  const std::string name = std::string(symbols[ref.name]) + class_tag(symbols[ref.holder]);
  return symbols.method({ref.holder, symbols.string(name), proto});
}

uint32_t instance_accessor_flags(const Context& context) {
  return dex::kAccSynthetic | (context.cls.is_interface() ? dex::kAccPublic : dex::kAccFinal);
}

Instruction instance_call(MethodId method, bool is_interface) {
  Instruction call{.op = is_interface ? Op::kInvokeinterface : Op::kInvokevirtual,
                   .is_interface = is_interface};
  call.method = method;
  return call;
}

uint32_t accessor_flags(const Context& context) {
  constexpr uint32_t kFlags = dex::kAccStatic | dex::kAccSynthetic;
  return context.cls.is_interface() ? kFlags | dex::kAccPublic : kFlags;
}

void describe(std::string& key, const dex::Symbols& symbols, ProtoId proto) {
  append_descriptor(key, symbols, proto);
}

void describe(std::string& key, const dex::Symbols& symbols, MethodId method) {
  key += symbols[symbols[method].holder];
  key += symbols[symbols[method].name];
  describe(key, symbols, symbols[method].proto);
}

}  // namespace dexlab::desugar
