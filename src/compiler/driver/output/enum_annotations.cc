#include "compiler/driver/output/enum_annotations.h"

#include <unordered_set>

namespace dexlab::compiler {
namespace {

using dex::TypeId;

class EnumAnnotations {
 public:
  EnumAnnotations(Compilation& compilation, const program::Hierarchy& library)
      : compilation_(compilation), symbols_(compilation.symbols), library_(library) {}

  std::vector<size_t> run() {
    std::vector<size_t> found;
    for (size_t position = 0; position < compilation_.classes.size(); ++position) {
      const dex::Class& cls = *compilation_.classes[position].cls;
      if ((cls.access & dex::kAccAnnotation) == 0 || !can_hold_enum(cls.type)) {
        if (carries_one(cls)) found.push_back(position);
      } else if (lasts_until_run_time(cls)) {
        found.push_back(position);
        const Outline outline = outline_of(cls.type).value_or(Outline{});
        for (const TypeId type : outline.value_types) {
          if (const auto value = compilation_.position_of(type)) found.push_back(*value);
        }
      }
    }
    return found;
  }

 private:
  struct Outline {
    uint32_t access = 0;
    /// For an annotation: the classes that its elements hold, alone or in arrays.
    std::vector<TypeId> value_types = {};
  };

  /// Nothing if the class is missing.
  std::optional<Outline> outline_of(TypeId type) {
    const auto outline = [&](const auto& cls) {
      Outline result{cls.access};
      if ((cls.access & dex::kAccAnnotation) == 0) return result;
      for (const auto& element : cls.methods) {
        std::string_view value = symbols_[symbols_[symbols_[element.id].proto].return_type];
        value.remove_prefix(value.find_first_not_of('['));
        if (value.starts_with('L')) result.value_types.push_back(symbols_.type(value));
      }
      return result;
    };
    if (const auto position = compilation_.position_of(type)) {
      return outline(*compilation_.classes[*position].cls);
    }
    const classfile::Definition found = library_.find(type, classfile::Detail::kMembers);
    return found ? std::optional(outline(*found.cls)) : std::nullopt;
  }

  /// One that is missing may.
  bool can_hold_enum(TypeId annotation) {
    const auto [entry, is_new] = can_hold_enum_.try_emplace(annotation, false);
    if (!is_new) return entry->second;
    std::vector<TypeId> waiting = {annotation};
    std::unordered_set<TypeId> seen;
    while (!waiting.empty()) {
      const TypeId type = waiting.back();
      waiting.pop_back();
      if (!seen.insert(type).second) continue;
      const std::optional<Outline> outline = outline_of(type);
      if (outline ? (outline->access & dex::kAccEnum) != 0 : type == annotation) {
        return entry->second = true;
      }
      if (outline) std::ranges::copy(outline->value_types, std::back_inserter(waiting));
    }
    return false;
  }

  bool lasts_until_run_time(const dex::Class& cls) const {
    return std::ranges::any_of(cls.annotations, [&](const dex::Annotation& annotation) {
      return symbols_[annotation.type] == "Ljava/lang/annotation/Retention;" &&
             std::ranges::any_of(annotation.elements, [&](const dex::Value& value) {
               return value.type == dex::ValueType::kEnum &&
                      symbols_[symbols_[dex::FieldId(value.bits)].name] == "RUNTIME";
             });
    });
  }

  bool carries_one(const dex::Class& cls) {
    const auto has_one = [&](dex::AnnotationSet annotations) {
      return std::ranges::any_of(annotations, [&](const dex::Annotation& annotation) {
        return annotation.visibility == dex::Visibility::kRuntime && can_hold_enum(annotation.type);
      });
    };
    return has_one(cls.annotations) ||
           std::ranges::any_of(cls.fields, has_one, &dex::Field::annotations) ||
           std::ranges::any_of(cls.methods, [&](const dex::Method& method) {
             return has_one(method.annotations) ||
                    std::ranges::any_of(method.parameter_annotations, has_one);
           });
  }

  const Compilation& compilation_;
  dex::Symbols& symbols_;
  const program::Hierarchy& library_;
  std::unordered_map<TypeId, bool> can_hold_enum_;
};

}  // namespace

std::vector<size_t> classes_of_enum_annotations(Compilation& compilation,
                                                const program::Hierarchy& library) {
  return EnumAnnotations(compilation, library).run();
}

}  // namespace dexlab::compiler
