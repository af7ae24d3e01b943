// DEX has no attributes: what reflection needs of them travels as dalvik.annotation.* annotations.
#pragma once

#include "compiler/desugar/arena_map.h"
#include "formats/classfile/class.h"

namespace dexlab::compiler {

/// Makes the annotation sets of the program model, copying all that they need into `arena`.
/// For one thread.
class AnnotationLowering {
 public:
  AnnotationLowering(dex::Symbols& symbols, bool keep_build_annotations, Arena& arena);

  dex::AnnotationSet of(const classfile::Class& cls);
  dex::AnnotationSet of(const classfile::Field& field);
  dex::AnnotationSet of(const classfile::Method& method);
  std::span<const dex::AnnotationSet> of_parameters(const classfile::Method& method);

 private:
  /// The names that most classes need.
  struct Names {
    dex::TypeId signature;
    dex::TypeId throws;
    dex::TypeId inner_class;
    dex::TypeId enclosing_class;
    dex::TypeId enclosing_method;
    dex::TypeId member_classes;
    dex::StringId access_flags;
    dex::StringId name;
  };

  void begin(const ArenaVector<dex::Annotation>& declared, dex::StringId signature);
  /// The elements are in order of their names.
  void add(dex::TypeId type, std::initializer_list<dex::Value> elements);
  void add_value(dex::TypeId type, const dex::Value& value);
  void add_nesting(const classfile::Class& cls);
  void add_defaults(const classfile::Class& cls);
  void add_record(const classfile::Class& cls);
  dex::AnnotationSet finish();

  const dex::Value* signature_element(dex::StringId signature);
  std::span<const dex::Value> deep_copy(std::span<const dex::Value> values);
  template <typename Range, typename Convert>
  dex::Value array_of(const Range& items, Convert convert);

  dex::Symbols& symbols_;
  const bool keep_build_annotations_;
  Arena& arena_;
  const Names names_;
  std::vector<dex::Annotation> set_;
  std::vector<dex::Value> values_;
  /// Many members have the same signature.
  desugar::ArenaMap<const dex::Value*> signatures_;
};

}  // namespace dexlab::compiler
