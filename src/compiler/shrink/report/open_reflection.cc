// Reflection that tracing saw and could not follow fails only in a release build, and only at run
// time. This finds those uses that may look for something which shrinking takes away.
#include <fmt/core.h>

#include <set>

#include "compiler/shrink/describe.h"
#include "compiler/shrink/report/findings.h"
#include "compiler/shrink/trace/known_values.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using Goal = OpenReflection::Goal;

bool matches(std::string_view pattern, std::string_view text) {
  size_t star = pattern.find(kAnyText);
  if (star == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  for (text.remove_prefix(star);; text.remove_prefix(star)) {
    pattern.remove_prefix(pattern.find(kAnyText) + 1);
    const std::string_view part = pattern.substr(0, pattern.find(kAnyText));
    if (part.size() == pattern.size()) return text.ends_with(part);
    star = text.find(part);
    if (star == std::string_view::npos) return false;
    star += part.size();
  }
}

class Checker {
 public:
  Checker(const Trace& trace, bool renames, bool optimises)
      : trace_(trace),
        program_(trace.program),
        symbols_(trace.symbols),
        renames_(renames),
        optimises_(optimises) {}

  /// Empty if nothing is at risk.
  std::string warning_for(const OpenReflection& use) const {
    return use.goal == Goal::kClass ? check_class(use) : check_member(use);
  }

 private:
  /// Null if the item stays as it is.
  template <typename Id>
  const char* fate_of(Id id, bool can_be_renamed) const {
    if (!trace_.is_live(id)) return "removed";
    if (renames_ && can_be_renamed && !trace_.is_pinned(id, kPinName)) return "renamed";
    return optimises_ && can_be_renamed && !trace_.is_pinned(id, kPinShape) ? "open to optimisation"
                                                                            : nullptr;
  }

  std::string warning(const OpenReflection& use, Item example, std::string_view fate,
                      std::string_view rule) const {
    const dex::MethodRef& api = symbols_[use.api];
    const std::string holder = symbols_.describe(api.holder);
    return fmt::format(
        "{}: {} calls {}.{} in a way that cannot be followed. It may look for {}, which is {}. If "
        "it does, add the rule: {}",
        program_.own_class(symbols_[use.user].holder)->cls->origin, symbols_.describe(use.user),
        holder.substr(holder.rfind('.') + 1), symbols_[api.name], describe(example, symbols_), fate,
        rule);
  }

  std::string check_class(const OpenReflection& use) const {
    if (use.name.find_first_not_of("*.$") == std::string::npos) return {};
    std::string descriptor = "L" + use.name + ";";
    std::ranges::replace(descriptor, '.', '/');
    for (const TypeId type : program_.input_types()) {
      const char* fate = matches(descriptor, symbols_[type]) ? fate_of(type, true) : nullptr;
      if (fate == nullptr) continue;
      std::string names;
      for (const char c : use.name) names.append(c == kAnyText ? 2 : 1, c);
      return warning(use, Item::of(type), fate,
                     fmt::format("-keep class {} {{ <init>(); }}", names));
    }
    return {};
  }

  bool overrides_library(const classfile::Method& method, ProgramClass& holder) const {
    return std::ranges::any_of(program_.supertypes(holder), [&](TypeId type) {
      const classfile::Definition found = program_.find(type, classfile::Detail::kMembers);
      return found && found.source != classfile::Source::kProgram &&
             program_.hierarchy().declared_method(
                 *found.cls, program::signature_of(symbols_[method.id])) != nullptr;
    });
  }

  std::string check_members_of(const OpenReflection& use, ProgramClass& own) const {
    const auto warn = [&](Item member, const char* fate, std::string_view specification) {
      const std::string name = symbols_.describe(own.type());
      return warning(use, member, fate,
                     fmt::format("-keepclassmembers class {} {{ {}; }}", name, specification));
    };
    const bool is_any = use.name == std::string{kAnyText};
    if (use.goal == Goal::kField) {
      for (const classfile::Field& field : own.cls->fields) {
        if (field.is(dex::kAccSynthetic) || !matches(use.name, symbols_[symbols_[field.id].name]))
          continue;
        if (const char* fate = fate_of(field.id, true)) {
          return warn(Item::of(field.id), fate, is_any ? "<fields>" : "*** " + use.name);
        }
      }
      return {};
    }
    for (const classfile::Method& method : own.cls->methods) {
      const std::string_view name = symbols_[symbols_[method.id].name];
      const bool is_constructor = use.goal == Goal::kConstructor;
      if (method.is(dex::kAccSynthetic) ||
          (is_constructor ? name != "<init>" : name.starts_with('<') || !matches(use.name, name))) {
        continue;
      }
      if (const char* fate =
              fate_of(method.id, !is_constructor && !overrides_library(method, own))) {
        return warn(Item::of(method.id), fate,
                    is_constructor ? "<init>(...)"
                    : is_any       ? "<methods>"
                                   : "*** " + use.name + "(...)");
      }
    }
    return {};
  }

  std::string check_member(const OpenReflection& use) const {
    const bool is_any_class = use.type == TypeId::kNone;
    if (is_any_class && use.name.find(kAnyText) != std::string::npos) return {};
    if (!is_any_class && !use.includes_subtypes) {
      const bool is_there = trace_.is_live(use.type) && program_.is_input(use.type);
      return is_there ? check_members_of(use, *program_.own_class(use.type)) : "";
    }
    for (const TypeId type : program_.input_types()) {
      // Only an object, or a class object that code has, can lead reflection to the class.
      if (!trace_.facts.holds(Fact::Kind::kSubtypeInstances, type) &&
          !(is_any_class && trace_.facts.holds(Fact::Kind::kClassObject, type))) {
        continue;
      }
      ProgramClass& own = *program_.own_class(type);
      if (!is_any_class && std::ranges::count(program_.supertypes(own), use.type) == 0) continue;
      if (std::string text = check_members_of(use, own); !text.empty()) return text;
    }
    return {};
  }

  const Trace& trace_;
  const Program& program_;
  const dex::Symbols& symbols_;
  const bool renames_;
  const bool optimises_;
};

}  // namespace

void check_open_reflection(const Trace& trace, bool renames, bool optimises,
                           std::vector<Finding>& into) {
  const Checker checker(trace, renames, optimises);
  std::set<std::string> warnings;
  for (const OpenReflection& use : trace.open_reflection) {
    // -dontnote is ProGuard's way to silence such hints.
    if (trace.rules.dont_note.matches(trace.symbols.describe(trace.symbols[use.user].holder)))
      continue;
    warnings.insert(checker.warning_for(use));
  }
  for (const std::string& text : warnings) {
    if (!text.empty()) into.push_back({Finding::Kind::kOpenReflection, text});
  }
}

}  // namespace dexlab::shrink
