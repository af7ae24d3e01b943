#include "compiler/shrink/trace/trace.h"

#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {

using Kind = Fact::Kind;

KeptAttributes::KeptAttributes(const keep_rules::Configuration& rules)
    : annotations(rules.keeps_attribute("RuntimeVisibleAnnotations")),
      parameter_annotations(rules.keeps_attribute("RuntimeVisibleParameterAnnotations")),
      // Without its defaults, an annotation that is kept would throw when it is read.
      annotation_defaults(rules.keeps_attribute("AnnotationDefault") || annotations ||
                          parameter_annotations),
      signatures(rules.keeps_attribute("Signature")),
      exceptions(rules.keeps_attribute("Exceptions")),
      inner_classes(rules.keeps_attribute("InnerClasses")),
      enclosing_methods(rules.keeps_attribute("EnclosingMethod")),
      method_parameters(rules.keeps_attribute("MethodParameters")),
      permitted_subclasses(rules.keeps_attribute("PermittedSubclasses")),
      source_debug_extensions(rules.keeps_attribute("SourceDebugExtension")) {}

Trace::Trace(Program& program, const keep_rules::Configuration& rules, bool records_reasons)
    : program(program),
      symbols(program.symbols()),
      rules(rules),
      attributes(rules),
      facts(records_reasons) {}

bool Trace::may_be_on_device(dex::TypeId missing) const {
  constexpr std::string_view kPlatform[] = {"Landroid/",
                                            "Landroidx/window/extensions/",
                                            "Landroidx/window/sidecar/",
                                            "Lcom/android/",
                                            "Lcom/google/android/wearable/",
                                            "Ldalvik/",
                                            "Ljava/",
                                            "Ljavax/",
                                            "Lorg/apache/http/",
                                            "Lsun/"};
  const auto begins_name = [&](std::string_view prefix) {
    return symbols[missing].starts_with(prefix);
  };
  return std::ranges::any_of(kPlatform, begins_name) || program.host().is_supplied(missing) ||
         !rules.dont_warn.matches(symbols.describe(missing));
}

dex::TypeId Trace::class_of(dex::TypeId type) const {
  const std::string_view descriptor = symbols[type];
  if (descriptor.starts_with('L')) return type;
  if (!descriptor.ends_with(';')) return dex::TypeId::kNone;
  return symbols.type(descriptor.substr(descriptor.find('L')));
}

void Trace::use_type(dex::TypeId type, const Cause& cause) {
  if (!facts.records() && std::exchange(is_used_type_[type], 1) != 0) return;
  const dex::TypeId cls = class_of(type);
  if (cls != dex::TypeId::kNone) facts.derive(Kind::kLive, cls, cause);
}

void Trace::use_types(dex::ProtoId proto, const Cause& cause) {
  if (!facts.records() && std::exchange(is_used_proto_[proto], 1) != 0) return;
  use_type(symbols[proto].return_type, cause);
  for (const dex::TypeId type : symbols.parameters(proto)) use_type(type, cause);
}

void Trace::keep_member(Item member, const Cause& cause) {
  pins[member] |= kPinShape;
  facts.derive({Kind::kUse, member}, cause);
  if (member.kind != Item::Kind::kMethod) return;
  const dex::MethodRef& ref = symbols[member.method()];
  if (ref.name == symbols.common().init) {
    facts.derive(Kind::kInstances, ref.holder, cause);
  } else if (program::is_virtual(*program.own_method(member.method()))) {
    facts.derive({Kind::kVirtualCall, member}, cause);
  }
}

void Trace::keep_named_member(Item member, const Cause& cause) {
  pins[member] |= kPinName;
  keep_member(member, cause);
}

}  // namespace dexlab::shrink
