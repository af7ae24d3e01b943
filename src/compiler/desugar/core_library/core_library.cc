#include "compiler/desugar/core_library/core_library.h"

#include <charconv>

#include "compiler/desugar/context.h"
#include "formats/dex/model/descriptors.h"
#include "support/error.h"

namespace dexlab::desugar {
namespace {

using desugared_library::Configuration;
using desugared_library::Member;

/// From version 2 on, the runtime is made of Java 11's classes, and before of Java 8's.
bool has_java_11_methods(std::string_view identifier) {
  const std::string_view version = identifier.substr(identifier.rfind(':') + 1);
  int major = 0;
  std::from_chars(version.data(), version.data() + version.size(), major);
  return major >= 2;
}

template <typename Id>
Id second_of(const std::vector<std::pair<Id, Id>>& pairs, Id first) {
  const auto found = std::ranges::find(pairs, first, &std::pair<Id, Id>::first);
  return found == pairs.end() ? Id::kNone : found->second;
}

/// A class that came with each level that configurations ask for.
constexpr auto kLandmarks = std::to_array<std::pair<int, std::string_view>>({
    {34, "Ljava/lang/Record;"},
    {33, "Ljava/lang/invoke/VarHandle;"},
    {30, "Ljava/util/concurrent/Flow;"},
    {26, "Ljava/time/LocalTime;"},
    {24, "Ljava/util/StringJoiner;"},
});

MethodId navigation_lookup_in(dex::Symbols& symbols) {
  return symbols.method("Landroidx/navigation/NavType$Companion;", "fromArgType",
                        "(Ljava/lang/String;Ljava/lang/String;)Landroidx/navigation/NavType;");
}

std::string needed_library(const Configuration& configuration) {
  return fmt::format("give --lib an android.jar of API {} or later, or a JDK 17",
                     configuration.library_api);
}

}  // namespace

void amend_library(const Configuration& configuration, dex::Symbols& symbols,
                   classfile::ClassPath& class_path) {
  for (const Member& method : configuration.amended_methods) {
    class_path.amend(symbols.method(method.holder, method.name, method.descriptor), method.access);
  }
  for (const Member& field : configuration.amended_fields) {
    class_path.amend(symbols.field(field.holder, field.name, field.descriptor), field.access);
  }
}

std::string check_library_level(const Configuration& configuration, dex::Symbols& symbols,
                                const classfile::ClassPath& class_path) {
  for (const auto& [api, landmark] : kLandmarks) {
    if (api > configuration.library_api) continue;
    if (class_path.find(symbols.type(landmark), Detail::kHeader)) return {};
    return fmt::format(
        "{}: the library is missing or older than this configuration needs, so calls of newer "
        "methods may not be desugared; {}",
        configuration.origin, needed_library(configuration));
  }
  return {};
}

std::shared_ptr<const CoreLibrary> open_core_library(const Options& options, dex::Symbols& symbols,
                                                     const program::Hierarchy& hierarchy) {
  if (options.core_library == nullptr) return nullptr;
  return std::make_shared<CoreLibrary>(*options.core_library, symbols, hierarchy);
}

CoreLibrary::CoreLibrary(const Configuration& configuration, dex::Symbols& symbols,
                         const program::Hierarchy& hierarchy)
    : configuration(configuration),
      names(configuration, symbols),
      navigation_lookup(configuration.renamings.empty() ? MethodId::kNone
                                                        : navigation_lookup_in(symbols)),
      symbols_(symbols),
      has_java_11_methods_(has_java_11_methods(configuration.identifier)) {
  for (const desugared_library::Retarget& rule : configuration.retargets) {
    const MethodRef from = method_of(rule.from);
    retargets_.push_back({from, method_of(rule.to), rule.dispatch});
    note_rule(from);
  }
  for (const auto& [from, to] : configuration.covariant_methods) {
    covariant_methods_.emplace_back(add_ruled(from), symbols.method(method_of(to)));
  }
  for (const auto& [from, to] : configuration.static_fields) {
    const FieldId field = symbols.field(from.holder, from.name, from.descriptor);
    static_fields_.emplace_back(field, symbols.field(to.holder, to.name, to.descriptor));
    ruled_.insert(arena_, program::signature_of(symbols[field]));
    ruled_names_.put(symbols[field].name, true);
  }
  for (const auto& interface : configuration.emulated_interfaces) {
    add_emulated(interface, hierarchy);
  }
  for (const auto& conversion : configuration.value_conversions) add_value_conversion(conversion);
  for (const Member& method : configuration.never_outlined) {
    never_outlined_.push_back(symbols.method(method_of(method)));
  }
}

void CoreLibrary::Declarations::set(const dex::Symbols& symbols, Definition definition) {
  cls = definition;
  signatures.resize(cls ? cls->methods.size() : 0);
  for (size_t i = 0; i < signatures.size(); ++i) {
    signatures[i] = signature_of(symbols[cls->methods[i].id]);
  }
}

MethodRef CoreLibrary::method_of(const Member& member) const {
  return {symbols_.type(member.holder), symbols_.string(member.name),
          member.descriptor.empty() ? ProtoId::kNone : symbols_.proto(member.descriptor)};
}

void CoreLibrary::note_rule(const MethodRef& method) {
  const bool is_open = method.proto == ProtoId::kNone;
  ruled_.insert(arena_, is_open ? raw(method.name) : program::signature_of(method));
  ruled_names_.put(method.name, true);
}

MethodId CoreLibrary::add_ruled(const Member& member) {
  const MethodRef method = method_of(member);
  note_rule(method);
  return symbols_.method(method);
}

void CoreLibrary::add_emulated(const desugared_library::EmulatedInterface& interface,
                               const program::Hierarchy& hierarchy) {
  const TypeId type = symbols_.type(interface.type);
  if (emulated(type) == nullptr) emulated_.push_back({type, symbols_.type(interface.marker)});
  if (interface.methods.empty() && !interface.has_all_defaults) return;
  std::vector<MethodId>& methods = std::ranges::find(emulated_, type, &Emulated::type)->methods;

  std::vector<MethodId> listed;
  listed.reserve(interface.methods.size());
  for (const Member& method : interface.methods) {
    listed.push_back(symbols_.method(method_of(method)));
  }
  const auto is_emulated = [&](MethodId id) {
    const auto is_exception = [&](const Member& exception) {
      return exception.holder == interface.type && exception.name == symbols_[symbols_[id].name];
    };
    return interface.has_all_defaults ? std::ranges::none_of(configuration.unemulated, is_exception)
                                      : std::ranges::count(listed, id) != 0;
  };

  // Without the interface's default methods, calls of them would not be recognised, and would fail
  // on every device.
  const classfile::Definition found = hierarchy.find(type, Detail::kMembers);
  if (found && found.source != classfile::Source::kLibrary) {
    fail(
        "{}: with --desugared-lib, only --lib may define {}. If this is the desugared library "
        "itself, compile it with L8",
        found->origin, symbols_.describe(type));
  }
  if (!found) {
    fail("{}: the library lacks {}, which this configuration emulates; {}", configuration.origin,
         symbols_.describe(type), needed_library(configuration));
  }
  for (const classfile::Method& method : found->methods) {
    if (method.is(dex::kAccAbstract | dex::kAccStatic | dex::kAccPrivate)) continue;
    if (!is_emulated(method.id) || std::ranges::count(methods, method.id) != 0) continue;
    methods.push_back(method.id);
    note_rule(symbols_[method.id]);
  }
  // The entries of a map have only static methods, and nothing lists those.
  const bool has_code = std::ranges::any_of(found->methods, [](const classfile::Method& method) {
    return !method.is(dex::kAccAbstract);
  });
  if (interface.has_all_defaults ? !has_code : methods.empty()) {
    fail("{}: the library's {} lacks the methods that this configuration emulates; {}",
         configuration.origin, symbols_.describe(type), needed_library(configuration));
  }
}

void CoreLibrary::add_value_conversion(const desugared_library::ValueConversion& conversion) {
  // The runtime's own classes do their conversions themselves.
  if (names.is_renamed(symbols_.type(conversion.method.holder))) return;
  const MethodId method = add_ruled(conversion.method);
  const MethodId converter = symbols_.method(method_of(conversion.converter));
  const std::string_view shorty = symbols_.shorty(symbols_[method].proto);
  const std::string_view converts = symbols_.shorty(symbols_[converter].proto);
  // A shorty has the result first, which is position -1.
  const size_t index = static_cast<size_t>(conversion.position) + 1;
  if (index >= shorty.size() || shorty[index] != 'L' || (converts != "LL" && converts != "LLL")) {
    fail("{}: {} cannot convert the value at position {} of {}", configuration.origin,
         symbols_.describe(converter), conversion.position, symbols_.describe(method));
  }
  value_conversions_.push_back({method, conversion.position, converter});
}

const CoreLibrary::Retarget* CoreLibrary::retarget_of(MethodId method) const {
  const MethodRef& ref = symbols_[method];
  if (!may_have_rule(ref)) return nullptr;
  const auto found = std::ranges::find_if(retargets_, [&](const Retarget& rule) {
    return rule.from.name == ref.name && rule.from.holder == ref.holder &&
           (rule.from.proto == ref.proto || rule.from.proto == ProtoId::kNone);
  });
  return found == retargets_.end() ? nullptr : &*found;
}

MethodId CoreLibrary::covariant_of(MethodId method) const {
  return second_of(covariant_methods_, method);
}

FieldId CoreLibrary::retarget_of(FieldId field) const { return second_of(static_fields_, field); }

MethodId CoreLibrary::value_converter(MethodId method, int position) const {
  for (const ValueConversion& conversion : value_conversions_) {
    if (conversion.method == method && conversion.position == position) return conversion.converter;
  }
  return MethodId::kNone;
}

bool CoreLibrary::may_outline(MethodId method) const {
  return std::ranges::count(never_outlined_, method) == 0;
}

const CoreLibrary::Emulated* CoreLibrary::emulated(TypeId interface) const {
  const auto found = std::ranges::find(emulated_, interface, &Emulated::type);
  return found == emulated_.end() ? nullptr : &*found;
}

bool CoreLibrary::is_emulated(MethodId method) const {
  const Emulated* interface = emulated(symbols_[method].holder);
  return interface != nullptr && std::ranges::count(interface->methods, method) != 0;
}

bool CoreLibrary::makes_backport_needless(std::string_view owner, int api) const {
  // The levels by which Android had the methods of each Java release. Those that Objects gained
  // after 30 are from later releases.
  const int java_11 = owner == "Ljava/util/Objects;" ? 30 : 34;
  return api <= (has_java_11_methods_ ? java_11 : 24) && names.supplies(owner);
}

}  // namespace dexlab::desugar
