#include "compiler/shrink/rules/specification_matcher.h"

#include <algorithm>

#include "formats/dex/model/mutf8.h"
#include "support/platform/memory.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Definition;
using classfile::Detail;
using dex::TypeId;
using keep_rules::ClassSpecification;
using keep_rules::MemberSpecification;
using keep_rules::Pattern;
using MemberKind = MemberSpecification::Kind;

bool is_of_kind(const Class& cls, ClassSpecification::Kind kind) {
  switch (kind) {
    case ClassSpecification::Kind::kInterface: return cls.is_interface();
    case ClassSpecification::Kind::kAnnotation:
      return cls.is_interface() && cls.is(dex::kAccAnnotation);
    case ClassSpecification::Kind::kEnum: return cls.is(dex::kAccEnum);
    case ClassSpecification::Kind::kClass: break;
  }
  return true;
}

/// Annotations are read only along with the code, and most classes do not even mention the one
/// that is wanted. A class from DEX has no constant pool, and costs nothing to read.
bool may_have_all(std::span<const Pattern> annotations, const Class& cls) {
  const auto mentions = [&](std::string_view text) {
    return platform::contains(as_text(cls.constant_pool), text);
  };
  const auto mentions_prefix = [&](const Pattern& annotation) {
    std::string text = "L" + dex::utf8_to_mutf8(annotation.prefix());
    std::ranges::replace(text, '.', '/');
    return mentions(annotation.is_exact ? text + ';' : text);
  };
  return cls.constant_pool.empty() ||
         (std::ranges::all_of(annotations, mentions_prefix) && mentions("Annotations"));
}

}  // namespace

std::string_view SpecificationMatcher::name_of(TypeId type) {
  const auto [entry, is_new] = type_names_.try_emplace(type);
  if (is_new) entry->second = symbols_.describe(type);
  return entry->second;
}

bool SpecificationMatcher::matches_name(const Pattern& pattern, dex::StringId id,
                                        Captures* captures) {
  constexpr char kStartOfSurrogate = '\xed';
  std::string_view name = symbols_[id];
  if (name.find(kStartOfSurrogate) != std::string_view::npos) {
    name = member_names_.try_emplace(id, dex::mutf8_to_utf8(name)).first->second;
  }
  return pattern.matches(name, captures) != pattern.is_negated;
}

bool SpecificationMatcher::has_all(Patterns patterns,
                                   const ArenaVector<dex::Annotation>& annotations,
                                   Captures* captures) {
  return std::ranges::all_of(patterns, [&](const Pattern& pattern) {
    return std::ranges::any_of(annotations, [&](const dex::Annotation& annotation) {
      return pattern.matches(name_of(annotation.type), captures);
    });
  });
}

bool SpecificationMatcher::is_annotated(Patterns patterns, const Class& header,
                                        Captures* captures) {
  return patterns.empty() ||
         (may_have_all(patterns, header) &&
          has_all(patterns, hierarchy_.find(header.type, Detail::kCode)->annotations, captures));
}

bool SpecificationMatcher::matches_supertype(const ClassSpecification& specification, TypeId type,
                                             Captures* captures) {
  const auto fits = [&](TypeId each, Definition found) {
    return each != type && found && specification.supertype->matches(name_of(each), captures) &&
           is_annotated(specification.supertype_annotations, *found.cls, captures);
  };
  // The order matters only for what the wildcards capture.
  if (captures != nullptr && hierarchy_.any_superclass(type, Detail::kHeader, fits)) return true;
  return hierarchy_.any_supertype(type, Detail::kHeader, fits);
}

bool SpecificationMatcher::matches(const ClassSpecification& specification, TypeId type,
                                   Captures* captures) {
  // The name is the cheapest test, but it may refer back to an annotation.
  const bool is_name_first =
      std::ranges::none_of(specification.names.patterns, &Pattern::has_back_reference);
  if (is_name_first && !specification.names.matches(name_of(type), captures)) return false;
  const Definition cls = hierarchy_.find(type, Detail::kHeader);
  return cls && is_of_kind(*cls.cls, specification.kind) != specification.is_kind_negated &&
         specification.access.matches(cls->access) &&
         is_annotated(specification.annotations, *cls.cls, captures) &&
         (is_name_first || specification.names.matches(name_of(type), captures)) &&
         (!specification.supertype || matches_supertype(specification, type, captures));
}

Definition SpecificationMatcher::read_members(const ClassSpecification& specification,
                                              TypeId type) const {
  for (const MemberSpecification& member : specification.members) {
    if (member.annotations.empty()) continue;
    const Definition header = hierarchy_.find(type, Detail::kHeader);
    if (header && may_have_all(member.annotations, *header.cls)) {
      return hierarchy_.find(type, Detail::kCode);
    }
  }
  return hierarchy_.find(type, Detail::kMembers);
}

bool SpecificationMatcher::matches(const MemberSpecification& specification,
                                   const classfile::Field& field, Captures* captures) {
  if (specification.kind == MemberKind::kAllMethods || specification.kind == MemberKind::kMethod ||
      !specification.access.matches(field.access) ||
      !has_all(specification.annotations, field.annotations, captures)) {
    return false;
  }
  if (specification.kind != MemberKind::kField) return true;
  const dex::FieldRef& ref = symbols_[field.id];
  if (specification.name.is_exact && !matches_name(specification.name, ref.name, captures)) {
    return false;
  }
  return specification.type->matches(name_of(ref.type), captures) &&
         matches_name(specification.name, ref.name, captures);
}

bool SpecificationMatcher::matches(const MemberSpecification& specification,
                                   const classfile::Method& method, Captures* captures) {
  if (specification.kind == MemberKind::kAllFields || specification.kind == MemberKind::kField) {
    return false;
  }
  const dex::MethodRef& ref = symbols_[method.id];
  const bool is_class_initializer = ref.name == symbols_.common().clinit;
  const bool is_constructor = is_class_initializer || ref.name == symbols_.common().init;
  if (!specification.access.matches(method.access | (is_constructor ? dex::kAccConstructor : 0u))) {
    return false;
  }
  // An annotation on a parameter counts as one on the method.
  const auto fits = [&](const ArenaVector<dex::Annotation>& annotations) {
    return has_all(specification.annotations, annotations, captures);
  };
  if (!fits(method.annotations) && std::ranges::none_of(method.parameter_annotations, fits)) {
    return false;
  }
  if (specification.kind == MemberKind::kAll) return true;
  if (specification.kind == MemberKind::kAllMethods) return !is_class_initializer;

  if (specification.name.is_exact && !matches_name(specification.name, ref.name, captures)) {
    return false;
  }
  const auto matches_type = [&](const Pattern& pattern, TypeId type) {
    return pattern.matches(name_of(type), captures);
  };
  return (!specification.type ||
          matches_type(*specification.type, symbols_[ref.proto].return_type)) &&
         matches_name(specification.name, ref.name, captures) &&
         (specification.takes_any_parameters ||
          std::ranges::equal(specification.parameters, symbols_.parameters(ref.proto),
                             matches_type));
}

}  // namespace dexlab::shrink
