#include "compiler/shrink/trace/attributes.h"

#include "compiler/program/generic_signatures.h"
#include "compiler/shrink/describe.h"
#include "compiler/shrink/trace/references.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;
using Kind = Fact::Kind;

const classfile::InnerClass* own_row_of(const classfile::Class& cls) {
  const auto row = std::ranges::find(cls.inner_classes, cls.type, &classfile::InnerClass::inner);
  return row == cls.inner_classes.end() ? nullptr : &*row;
}

/// The class that `cls` lies in, if the output is to say so; otherwise kNone.
TypeId kept_outer_class(const Trace& trace, const classfile::Class& cls) {
  if (!trace.attributes.inner_classes) return TypeId::kNone;
  if (cls.enclosing_class != TypeId::kNone) {
    return trace.attributes.enclosing_methods ? cls.enclosing_class : TypeId::kNone;
  }
  const classfile::InnerClass* row = own_row_of(cls);
  return row == nullptr ? TypeId::kNone : row->outer;
}

/// No code can ask for an annotation whose type it does not name, so such a one goes.
void trace_annotations(Trace& trace, const ArenaVector<dex::Annotation>& annotations,
                       const Fact& premise) {
  for (const dex::Annotation& annotation : annotations) {
    if (annotation.visibility == dex::Visibility::kBuild) continue;
    const Fact kept = Fact::numbered(Kind::kAnnotation, trace.annotations.size());
    trace.annotations.push_back(&annotation);
    trace.pins[premise.item] |= kPinShape;
    if (trace.program.is_input(annotation.type)) {
      trace.facts.derive_when(kept,
                              {Why::kAnnotates, premise, Fact::of(Kind::kLive, annotation.type)});
    } else {
      trace.facts.derive(kept, {Why::kAnnotates, premise});
    }
  }
}

void trace_declaration(Trace& trace, const classfile::Declaration& declaration,
                       const Fact& premise) {
  if (trace.attributes.annotations) trace_annotations(trace, declaration.annotations, premise);
  if (!trace.attributes.signatures || declaration.signature == dex::StringId::kNone) return;
  program::rewrite_signature(declaration.signature, trace.symbols, [&](TypeId type) {
    if (trace.program.is_input(type)) trace.use_type(type, {Why::kNamed, premise});
    trace.pin(type, kPinShape);
    return type;
  });

  // A type variable may be declared by whatever encloses the item.
  const TypeId holder = holder_of(premise.item, trace.symbols);
  if (premise.item.kind != Item::Kind::kClass) {
    return trace.facts.derive(Kind::kAttributes, holder, {Why::kHolder, premise});
  }
  const classfile::Class& cls = *trace.program.own_class(holder)->cls;
  const TypeId outer = kept_outer_class(trace, cls);
  const classfile::InnerClass* row = own_row_of(cls);
  if (outer == TypeId::kNone ||
      (row != nullptr && row->outer != TypeId::kNone && (row->access & dex::kAccStatic) != 0)) {
    return;
  }
  trace.facts.derive(Kind::kAttributes, outer, {Why::kHolder, premise});
  if (cls.enclosing_method != dex::MethodId::kNone) {
    trace.facts.derive_when(Fact::of(Kind::kAttributes, cls.enclosing_method),
                            {Why::kHolder, premise, Fact::of(Kind::kLive, cls.enclosing_method)});
  }
}

/// Reflection finds a record's accessors and its canonical constructor by the components.
void trace_record(Trace& trace, const classfile::Class& cls, const Fact& premise) {
  dex::Symbols& symbols = trace.symbols;
  const Cause cause{Why::kRuntime, premise};
  const auto keep_method = [&](dex::StringId name, dex::ProtoId proto) {
    const dex::MethodId id = symbols.method({cls.type, name, proto});
    if (trace.program.own_method(id) != nullptr) trace.keep_named_member(Item::of(id), cause);
  };
  std::vector<TypeId> types;
  for (const classfile::RecordComponent& component : cls.record_components) {
    trace_declaration(trace, component, premise);
    trace.keep_named_member(Item::of(symbols.field({cls.type, component.name, component.type})),
                            cause);
    keep_method(component.name, symbols.proto(component.type, dex::TypeListId::kNone));
    types.push_back(component.type);
  }
  keep_method(symbols.common().init, symbols.proto(symbols.type("V"), types));
}

void trace_class(Trace& trace, const classfile::Class& cls, const Fact& premise) {
  trace_declaration(trace, cls, premise);
  if (const TypeId outer = kept_outer_class(trace, cls); outer != TypeId::kNone) {
    trace.outer_classes[cls.type] = outer;
    trace.pin(cls.type, kPinShape);
    trace.pin(outer, kPinShape);
    trace.pin(cls.enclosing_method, kPinShape);
    trace.use_type(outer, {Why::kHolder, premise});
  }
  if (cls.is_record) trace_record(trace, cls, premise);
  if (!trace.attributes.annotation_defaults) return;
  for (const classfile::Method& method : cls.methods) {
    if (method.default_value != nullptr) {
      trace_value(trace, *method.default_value, {Why::kNamed, premise});
    }
  }
}

void trace_method(Trace& trace, const classfile::Method& method, const Fact& premise) {
  trace_declaration(trace, method, premise);
  if (trace.attributes.exceptions) {
    for (const TypeId type : method.exceptions) trace.use_type(type, {Why::kNamed, premise});
  }
  if (!trace.attributes.parameter_annotations) return;
  for (const auto& list : method.parameter_annotations) trace_annotations(trace, list, premise);
}

}  // namespace

void trace_attributes(Trace& trace, Item item) {
  const Fact premise{Kind::kAttributes, item};
  const Program& program = trace.program;
  if (item.kind == Item::Kind::kClass) {
    if (const ProgramClass* own = program.own_class(item.type())) {
      trace_class(trace, *own->cls, premise);
    }
  } else if (item.kind == Item::Kind::kField) {
    if (const auto* field = program.own_field(item.field()))
      trace_declaration(trace, *field, premise);
  } else if (const classfile::Method* method = program.own_method(item.method())) {
    trace_method(trace, *method, premise);
  }
}

void trace_annotation(Trace& trace, const Fact& fact) {
  for (const dex::Value& element : trace.annotations[fact.item.id]->elements) {
    trace_value(trace, element, {Why::kSame, fact});
  }
}

}  // namespace dexlab::shrink
