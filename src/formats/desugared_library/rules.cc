#include "formats/desugared_library/rules.h"

#include <fmt/core.h>

#include <array>

namespace dexlab::desugared_library {
namespace {

using Dispatch = Retarget::Dispatch;
constexpr Json::Kind kArray = Json::Kind::kArray;
constexpr Json::Kind kObject = Json::Kind::kObject;

// Each reader fills a value step by step, because GCC 12 frees the earlier parts of a braced
// aggregate twice if a later part throws.

template <auto kList>
void read_class(const Json& item, const Names& names, Configuration& into) {
  (into.*kList).push_back(names.class_type(value_of(item)));
}

template <auto kList>
void read_prefix(const Json& item, const Names&, Configuration& into) {
  (into.*kList).push_back(Names::prefix(value_of(item)));
}

template <auto kList>
void read_method(const Json& item, const Names& names, Configuration& into) {
  (into.*kList).push_back(names.method(value_of(item)));
}

void read_amended_field(const Json& item, const Names& names, Configuration& into) {
  into.amended_fields.push_back(names.field(value_of(item)));
}

void read_static_field(const Json& item, const Names& names, Configuration& into) {
  Replacement& field = into.static_fields.emplace_back();
  field.from = names.field(key_of(item));
  field.to = names.field(value_of(item));
}

void read_wrapped_key(const Json& item, const Names& names, Configuration& into) {
  // The list of methods is for building the wrapper, which is part of the runtime.
  item.expect(kArray);
  into.wrapped.push_back(names.class_type(key_of(item)));
}

void add_retarget(Member from, const Json& target, Dispatch dispatch, const Names& names,
                  Configuration& into) {
  Retarget& retarget = into.retargets.emplace_back();
  retarget.from = std::move(from);
  retarget.dispatch = dispatch;
  if (target.text().find('#') != std::string_view::npos) {
    retarget.to = names.method(value_of(target));
  } else {
    retarget.to.holder = names.class_type(value_of(target));
    retarget.to.name = retarget.from.name;
  }
}

template <Dispatch kDispatch>
void read_retarget(const Json& item, const Names& names, Configuration& into) {
  add_retarget(names.method(key_of(item)), item, kDispatch, names, into);
}

void add_value_conversion(const Json& item, int position, const Json& converter, const Names& names,
                          Configuration& into) {
  ValueConversion& conversion = into.value_conversions.emplace_back();
  conversion.method = names.method(key_of(item));
  conversion.position = position;
  conversion.converter = names.method(value_of(converter));
}

// The machine format.

template <auto kList>
void read_class_renaming(const Json& item, const Names& names, Configuration& into) {
  Renaming& renaming = (into.*kList).emplace_back();
  renaming.from = names.class_type(key_of(item));
  renaming.to = names.class_type(value_of(item));
}

void read_covariant_method(const Json& item, const Names& names, Configuration& into) {
  Replacement& method = into.covariant_methods.emplace_back();
  method.from = names.method(key_of(item));
  method.to = names.method(value_of(item));
}

/// The numbers by which the format says in what class, derived from its holder, a method is.
enum Holder : int8_t {
  kItself = -1,
  kCompanion = 8,
  kEmulatedDispatch = 9,
  kRetargetClass = 10,
  kRetargetInterface = 11,
};

/// A dispatch is an interface's method, the dispatching method, the fallback and further cases. The
/// names of those follow from the platform's method, so other holders than usual are refused.
std::span<const Json> dispatch_of(const Json& item, std::array<Holder, 3> usual) {
  const std::span<const Json> parts = item.elements(4);
  for (size_t i = 0; i < usual.size(); ++i) {
    const int holder = parts[i].elements(2)[1].number();
    if (holder != usual[i]) {
      item.refuse(fmt::format("\"{}\" is dispatched through a kind of class, {}, that is not known",
                              item.key(), holder));
    }
  }
  return parts;
}

void read_dispatched_retarget(const Json& item, const Names& names, Configuration& into) {
  const Json& fallback = dispatch_of(item, {kRetargetInterface, kRetargetClass, kItself})[2];
  add_retarget(names.method(key_of(item)), fallback.elements()[0], Dispatch::kEmulated, names,
               into);
}

void read_machine_interface(const Json& item, const Names& names, Configuration& into) {
  EmulatedInterface& interface = into.emulated_interfaces.emplace_back();
  interface.type = names.class_type(key_of(item));
  interface.marker = names.class_type(value_of(item.elements(2)[0]));
  for (const Json& method : item.elements()[1].members()) {
    dispatch_of(method, {kItself, kEmulatedDispatch, kCompanion});
    interface.methods.push_back(names.method(key_of(method)));
  }
}

void read_machine_conversion(const Json& item, const Names& names, Configuration& into) {
  CustomConversion& conversion = into.custom_conversions.emplace_back();
  conversion.type = names.class_type(key_of(item));
  conversion.to_platform = names.method(value_of(item.elements(2)[0]));
  conversion.to_runtime = names.method(value_of(item.elements()[1]));
}

/// One converter or an empty string for each parameter, and then for the result.
void read_listed_converters(const Json& item, const Names& names, Configuration& into) {
  const std::span<const Json> converters = item.elements();
  for (size_t i = 0; i < converters.size(); ++i) {
    if (converters[i].text().empty()) continue;
    const int position = i + 1 == converters.size() ? ValueConversion::kResult : int(i);
    add_value_conversion(item, position, converters[i], names, into);
  }
}

// The human and legacy formats.

void read_prefix_renaming(const Json& item, const Names&, Configuration& into) {
  Renaming& renaming = into.renamings.emplace_back();
  renaming.from = Names::prefix(key_of(item));
  renaming.to = Names::prefix(value_of(item));
  if (renaming.from.ends_with('/') != renaming.to.ends_with('/')) {
    item.refuse(fmt::format("of '{}' and '{}', only one is a package", item.key(), item.text()));
  }
}

void read_derived_prefix(const Json& item, const Names& names, Configuration& into) {
  for (const Json& renaming : item.members()) read_prefix_renaming(renaming, names, into);
}

void read_wider_result(const Json& item, const Names& names, Configuration& into) {
  Replacement& method = into.covariant_methods.emplace_back();
  method.from = names.method(key_of(item));
  method.to = method.from;
  method.to.descriptor.resize(method.to.descriptor.find(')') + 1);
  method.to.descriptor += names.class_type(value_of(item));
}

void read_interface_with_all_defaults(const Json& item, const Names& names, Configuration& into) {
  EmulatedInterface& interface = into.emulated_interfaces.emplace_back();
  interface.type = names.class_type(key_of(item));
  interface.marker = names.class_type(value_of(item));
  interface.has_all_defaults = true;
}

void read_human_interface(const Json& item, const Names& names, Configuration& into) {
  if (item.is(Json::Kind::kString)) {
    // This form is that of version 100, which implies the one exception.
    into.unemulated.push_back({"Ljava/util/Iterator;", "remove"});
    read_interface_with_all_defaults(item, names, into);
    return;
  }
  EmulatedInterface& interface = into.emulated_interfaces.emplace_back();
  interface.type = names.class_type(key_of(item));
  interface.marker = names.class_type(value_of(item["rewrittenType"]));
  for (const Json& part : item.members()) {
    if (part.key() == "rewrittenType") continue;
    if (part.key() != "emulatedMethods") {
      part.refuse(fmt::format("the key \"{}\" is not known", part.key()));
    }
    for (const Json& method : part.elements()) {
      interface.methods.push_back(names.method(value_of(method)));
    }
  }
}

void read_conversion_class(const Json& item, const Names& names, Configuration& into) {
  CustomConversion& conversion = into.custom_conversions.emplace_back();
  conversion.type = names.class_type(key_of(item));
  conversion.to_platform.holder = names.class_type(value_of(item));
  conversion.to_platform.name = "convert";
  conversion.to_runtime = conversion.to_platform;
}

/// Positions and converters take turns.
void read_numbered_converters(const Json& item, const Names& names, Configuration& into) {
  const std::span<const Json> list = item.elements(item.elements().size() / 2 * 2);
  for (size_t i = 0; i < list.size(); i += 2) {
    add_value_conversion(item, list[i].number(), list[i + 1], names, into);
  }
}

void read_retarget_by_name(const Json& item, const Names& names, Configuration& into) {
  add_retarget(names.methods_named(key_of(item)), item, Dispatch::kEmulatedIfOverridable, names,
               into);
}

void read_unemulated_name(const Json& item, const Names& names, Configuration& into) {
  into.unemulated.push_back(names.methods_named(value_of(item)));
}

using C = Configuration;

constexpr auto kMachineKeys = std::to_array<RuleKey>({
    {"rewrite_type", kObject, read_class_renaming<&C::renamings>},
    {"maintain_type", kArray, read_class<&C::maintained>},
    {"rewrite_derived_type_only", kObject, read_class_renaming<&C::derived_renamings>},
    {"static_field_retarget", kObject, read_static_field},
    {"covariant_retarget", kObject, read_covariant_method},
    {"static_retarget", kObject, read_retarget<Dispatch::kNone>},
    {"non_emulated_virtual_retarget", kObject, read_retarget<Dispatch::kNone>},
    {"emulated_virtual_retarget", kObject, read_dispatched_retarget},
    {"emulated_virtual_retarget_through_emulated_interface", kObject,
     read_retarget<Dispatch::kEmulated>},
    {"api_generic_types_conversion", kObject, read_listed_converters},
    {"emulated_interface", kObject, read_machine_interface},
    {"wrapper", kObject, read_wrapped_key},
    {"custom_conversion", kObject, read_machine_conversion},
    {"amend_library_method", kArray, read_method<&C::amended_methods>},
    {"amend_library_field", kArray, read_amended_field},
    {"legacy_backport", kObject, nullptr},
    {"dont_retarget", kArray, nullptr},
});

constexpr auto kHumanKeys = std::to_array<RuleKey>({
    {"rewrite_prefix", kObject, read_prefix_renaming},
    {"rewrite_derived_prefix", kObject, read_derived_prefix},
    {"dont_rewrite_prefix", kArray, read_prefix<&C::unrenamed>},
    {"maintain_prefix", kArray, read_prefix<&C::maintained>},
    {"retarget_static_field", kObject, read_static_field},
    {"covariant_retarget_method", kObject, read_wider_result},
    {"retarget_method", kObject, read_retarget<Dispatch::kNone>},
    {"retarget_method_with_emulated_dispatch", kObject, read_retarget<Dispatch::kEmulated>},
    {"api_generic_types_conversion", kObject, read_numbered_converters},
    {"never_outline_api", kArray, read_method<&C::never_outlined>},
    {"emulate_interface", kObject, read_human_interface},
    {"dont_rewrite", kArray, read_method<&C::unemulated>},
    {"wrapper_conversion", kArray, read_class<&C::wrapped>},
    {"wrapper_conversion_excluding", kObject, read_wrapped_key},
    {"custom_conversion", kObject, read_conversion_class},
    {"amend_library_method", kArray, read_method<&C::amended_methods>},
    {"amend_library_field", kArray, read_amended_field},
    {"backport", kObject, nullptr},
    {"dont_retarget", kArray, nullptr},
});

constexpr auto kLegacyKeys = std::to_array<RuleKey>({
    {"rewrite_prefix", kObject, read_prefix_renaming},
    {"retarget_lib_member", kObject, read_retarget_by_name},
    {"emulate_interface", kObject, read_interface_with_all_defaults},
    {"dont_rewrite", kArray, read_unemulated_name},
    {"wrapper_conversion", kArray, read_class<&C::wrapped>},
    {"custom_conversion", kObject, read_conversion_class},
    {"backport", kObject, nullptr},
    {"dont_retarget_lib_member", kArray, nullptr},
});

}  // namespace

std::span<const RuleKey> machine_keys() { return kMachineKeys; }
std::span<const RuleKey> human_keys() { return kHumanKeys; }
std::span<const RuleKey> legacy_keys() { return kLegacyKeys; }

}  // namespace dexlab::desugared_library
