#include "compiler/driver/build_annotations.h"

namespace dexlab::compiler {

bool is_needed_at_run_time(const dex::Annotation& annotation, const dex::Symbols& symbols) {
  // ART looks for @FastNative, @NeverCompile and their kin among those of build visibility.
  return annotation.visibility != dex::Visibility::kBuild ||
         symbols[annotation.type].starts_with("Ldalvik/annotation/optimization/");
}

bool is_d8_helper_tag(const dex::Annotation& annotation, const dex::Symbols& symbols) {
  return annotation.visibility == dex::Visibility::kBuild &&
         symbols[annotation.type].starts_with("Lcom/android/tools/r8/annotations/SynthesizedClass");
}

void strip_build_annotations(dex::Class& cls, const dex::Symbols& symbols, Arena& arena) {
  const auto is_needless = [&](const dex::Annotation& item) {
    return !is_needed_at_run_time(item, symbols);
  };
  const auto strip = [&](dex::AnnotationSet& set) {
    if (std::ranges::none_of(set, is_needless)) return;
    ArenaVector<dex::Annotation> kept(arena.copy(set));
    kept.erase_if(is_needless);
    set = kept.span();
  };

  const auto has_needless = [&](dex::AnnotationSet set) {
    return std::ranges::any_of(set, is_needless);
  };
  const auto is_affected = [&](const dex::Method& method) {
    return has_needless(method.annotations) ||
           std::ranges::any_of(method.parameter_annotations, has_needless) ||
           (!method.parameter_annotations.empty() &&
            std::ranges::all_of(method.parameter_annotations, &dex::AnnotationSet::empty));
  };

  strip(cls.annotations);
  if (std::ranges::none_of(cls.fields, has_needless, &dex::Field::annotations) &&
      std::ranges::none_of(cls.methods, is_affected))
    return;
  const std::span<dex::Field> fields = arena.copy(cls.fields);
  for (dex::Field& field : fields) strip(field.annotations);
  cls.fields = fields;
  const std::span<dex::Method> methods = arena.copy(cls.methods);
  for (dex::Method& method : methods) {
    strip(method.annotations);
    const std::span<dex::AnnotationSet> parameters = arena.copy(method.parameter_annotations);
    std::ranges::for_each(parameters, strip);
    const bool any_left = !std::ranges::all_of(parameters, &dex::AnnotationSet::empty);
    method.parameter_annotations = parameters.first(any_left ? parameters.size() : 0);
  }
  cls.methods = methods;
}

}  // namespace dexlab::compiler
