#include "compiler/driver/system_annotations.h"

#include "compiler/driver/build_annotations.h"
#include "support/sort.h"

namespace dexlab::compiler {
namespace {

using dex::Value;

Value string_or_null(dex::StringId id) {
  return id == dex::StringId::kNone ? Value{} : Value::of(id);
}

/// With the ';' or '<' that ends it.
size_t length_of_class_name(std::string_view text) {
  text = text.substr(0, std::min(text.find(';'), text.size()) + 1);
  return std::min(text.find('<'), text.size() - 1) + 1;
}

Value type_value(dex::TypeId type) { return Value::of(type); }

Value annotation_value(dex::TypeId type, std::span<const Value> elements) {
  return {.type = dex::ValueType::kAnnotation, .bits = raw(type), .items = elements};
}

}  // namespace

AnnotationLowering::AnnotationLowering(dex::Symbols& symbols, bool keep_build_annotations,
                                       Arena& arena)
    : symbols_(symbols),
      keep_build_annotations_(keep_build_annotations),
      arena_(arena),
      names_{.signature = symbols.type("Ldalvik/annotation/Signature;"),
             .throws = symbols.type("Ldalvik/annotation/Throws;"),
             .inner_class = symbols.type("Ldalvik/annotation/InnerClass;"),
             .enclosing_class = symbols.type("Ldalvik/annotation/EnclosingClass;"),
             .enclosing_method = symbols.type("Ldalvik/annotation/EnclosingMethod;"),
             .member_classes = symbols.type("Ldalvik/annotation/MemberClasses;"),
             .access_flags = symbols.string("accessFlags"),
             .name = symbols.string("name")} {}

template <typename Range, typename Convert>
Value AnnotationLowering::array_of(const Range& items, Convert convert) {
  const std::span<Value> values = arena_.allocate<Value>(std::size(items));
  std::ranges::transform(items, values.begin(), convert);
  return Value::array(values);
}

std::span<const Value> AnnotationLowering::deep_copy(std::span<const Value> values) {
  const std::span<Value> copies = arena_.copy(values);
  for (Value& value : copies) {
    if (!value.items.empty()) value.items = deep_copy(value.items);
  }
  return copies;
}

/// Cut before and after each class name, so that the pieces recur and many are descriptors that the
/// file has anyway. The runtime joins them.
const Value* AnnotationLowering::signature_element(dex::StringId signature) {
  if (const Value* const* known = signatures_.find(raw(signature))) return *known;
  values_.clear();
  for (std::string_view rest = symbols_[signature]; !rest.empty();) {
    const size_t length =
        rest[0] == 'L' ? length_of_class_name(rest) : std::min(rest.find('L'), rest.size());
    values_.push_back(Value::of(symbols_.borrow_string(rest.substr(0, length))));
    rest.remove_prefix(length);
  }
  const Value* element =
      arena_.make(Value::array(arena_.copy(values_)).named(symbols_.common().value));
  signatures_.insert(arena_, raw(signature), element);
  return element;
}

void AnnotationLowering::begin(const ArenaVector<dex::Annotation>& declared,
                               dex::StringId signature) {
  set_.clear();
  for (const dex::Annotation& annotation : declared) {
    if (!keep_build_annotations_ && !is_needed_at_run_time(annotation, symbols_)) continue;
    set_.push_back({annotation.type, annotation.visibility, deep_copy(annotation.elements)});
  }
  if (signature != dex::StringId::kNone) {
    set_.push_back({names_.signature, dex::Visibility::kSystem, {signature_element(signature), 1}});
  }
}

void AnnotationLowering::add(dex::TypeId type, std::initializer_list<Value> elements) {
  set_.push_back({type, dex::Visibility::kSystem, arena_.list(elements)});
}

void AnnotationLowering::add_value(dex::TypeId type, const Value& value) {
  add(type, {value.named(symbols_.common().value)});
}

dex::AnnotationSet AnnotationLowering::finish() {
  if (set_.size() > 1) {
    // A set holds a type once: of two, the more visible one stays.
    stable_sort_few(set_, [&](const dex::Annotation& a, const dex::Annotation& b) {
      return a.type == b.type ? a.visibility > b.visibility : symbols_.less(a.type, b.type);
    });
    set_.erase(std::ranges::unique(set_, {}, &dex::Annotation::type).begin(), set_.end());
  }
  return arena_.copy(set_);
}

dex::AnnotationSet AnnotationLowering::of(const classfile::Class& cls) {
  begin(cls.annotations, cls.signature);
  add_nesting(cls);
  add_defaults(cls);
  if (cls.source_debug_extension != dex::StringId::kNone) {
    add_value(symbols_.type("Ldalvik/annotation/SourceDebugExtension;"),
              Value::of(cls.source_debug_extension));
  }
  if (!cls.permitted_subclasses.empty()) {
    add_value(symbols_.type("Ldalvik/annotation/PermittedSubclasses;"),
              array_of(cls.permitted_subclasses, type_value));
  }
  if (cls.is_record) add_record(cls);
  return finish();
}

void AnnotationLowering::add_nesting(const classfile::Class& cls) {
  const classfile::InnerClass* own_row = nullptr;
  values_.clear();
  for (const classfile::InnerClass& row : cls.inner_classes) {
    if (row.inner == cls.type) {
      own_row = &row;
    } else if (row.outer == cls.type && row.name != dex::StringId::kNone) {
      values_.push_back(Value::of(row.inner));
    }
  }
  if (!values_.empty()) add_value(names_.member_classes, Value::array(arena_.copy(values_)));

  dex::TypeId enclosing = cls.enclosing_class;
  if (enclosing == dex::TypeId::kNone && own_row != nullptr) enclosing = own_row->outer;
  // Before Java 5 a local class did not say where it was. ART needs both halves or neither.
  if (enclosing == dex::TypeId::kNone) return;
  if (cls.enclosing_method != dex::MethodId::kNone) {
    add_value(names_.enclosing_method, Value::of(cls.enclosing_method));
  } else {
    add_value(names_.enclosing_class, Value::of(enclosing));
  }
  if (own_row == nullptr) return;
  add(names_.inner_class,
      {Value::of(static_cast<int32_t>(own_row->access)).named(names_.access_flags),
       string_or_null(own_row->name).named(names_.name)});
}

void AnnotationLowering::add_defaults(const classfile::Class& cls) {
  values_.clear();
  for (const classfile::Method& method : cls.methods) {
    if (method.default_value != nullptr)
      values_.push_back(method.default_value->named(symbols_[method.id].name));
  }
  if (values_.empty()) return;
  std::ranges::stable_sort(
      values_, [&](const Value& a, const Value& b) { return symbols_.less(a.name, b.name); });
  values_.erase(std::ranges::unique(values_, {}, &Value::name).begin(), values_.end());
  add_value(symbols_.type("Ldalvik/annotation/AnnotationDefault;"),
            annotation_value(cls.type, deep_copy(values_)));
}

void AnnotationLowering::add_record(const classfile::Class& cls) {
  using Component = classfile::RecordComponent;
  const auto column = [&](std::string_view name, auto convert) {
    return array_of(cls.record_components, convert).named(symbols_.string(name));
  };
  const auto annotations_of = [&](const Component& component) {
    AnnotationLowering inner(symbols_, keep_build_annotations_, arena_);
    inner.begin(component.annotations, dex::StringId::kNone);
    return inner.finish();
  };
  add(symbols_.type("Ldalvik/annotation/Record;"),
      {column("componentAnnotationVisibilities",
              [&](const Component& component) {
                return array_of(annotations_of(component), [](const dex::Annotation& item) {
                  return Value{.type = dex::ValueType::kByte, .bits = raw(item.visibility)};
                });
              }),
       column("componentAnnotations",
              [&](const Component& component) {
                return array_of(annotations_of(component), [](const dex::Annotation& item) {
                  return annotation_value(item.type, item.elements);
                });
              }),
       column("componentNames",
              [](const Component& component) { return Value::of(component.name); }),
       column(
           "componentSignatures",
           [&](const Component& component) {
             if (component.signature == dex::StringId::kNone) return Value{};
             return annotation_value(names_.signature, {signature_element(component.signature), 1});
           }),
       column("componentTypes",
              [](const Component& component) { return Value::of(component.type); })});
}

dex::AnnotationSet AnnotationLowering::of(const classfile::Field& field) {
  begin(field.annotations, field.signature);
  return finish();
}

dex::AnnotationSet AnnotationLowering::of(const classfile::Method& method) {
  using Parameter = classfile::Parameter;
  begin(method.annotations, method.signature);
  if (!method.exceptions.empty()) add_value(names_.throws, array_of(method.exceptions, type_value));
  if (!method.parameters.empty()) {
    const auto flags = [](const Parameter& item) {
      return Value::of(static_cast<int32_t>(item.access));
    };
    const auto name = [](const Parameter& item) { return string_or_null(item.name); };
    add(symbols_.type("Ldalvik/annotation/MethodParameters;"),
        {array_of(method.parameters, flags).named(names_.access_flags),
         array_of(method.parameters, name).named(symbols_.string("names"))});
  }
  return finish();
}

std::span<const dex::AnnotationSet> AnnotationLowering::of_parameters(
    const classfile::Method& method) {
  const std::span<dex::AnnotationSet> sets =
      arena_.allocate<dex::AnnotationSet>(method.parameter_annotations.size());
  for (size_t i = 0; i < sets.size(); ++i) {
    begin(method.parameter_annotations[i], dex::StringId::kNone);
    sets[i] = finish();
  }
  return sets.first(std::ranges::all_of(sets, &dex::AnnotationSet::empty) ? 0 : sets.size());
}

}  // namespace dexlab::compiler
