#include "compiler/shrink/prune.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Method;
using dex::TypeId;
using Kind = Fact::Kind;

class Pruner {
 public:
  Pruner(const Trace& trace, Class& cls, Arena& arena)
      : trace_(trace), kept_(trace.attributes), symbols_(trace.symbols), cls_(cls), arena_(arena) {}

  void run() {
    prune_interfaces();
    cls_.fields.erase_if([&](const classfile::Field& field) { return !trace_.is_live(field.id); });
    cls_.methods.erase_if([&](const Method& method) { return !trace_.is_live(method.id); });
    for (classfile::Field& field : cls_.fields) prune_declaration(field, has_attributes(field.id));
    for (Method& method : cls_.methods) prune_method(method);
    prune_class_attributes();
  }

 private:
  template <typename Id>
  bool has_attributes(Id id) const {
    return trace_.facts.holds(Kind::kAttributes, id);
  }

  bool is_removed(TypeId type) const {
    const TypeId cls = trace_.class_of(type);
    return trace_.program.is_input(cls) && !trace_.is_live(cls);
  }

  /// An interface that goes leaves its own interfaces in its place.
  void prune_interfaces() {
    if (std::ranges::none_of(cls_.interfaces, [&](TypeId type) { return is_removed(type); }))
      return;
    std::vector<TypeId> stack(cls_.interfaces.span().rbegin(), cls_.interfaces.span().rend());
    std::vector<TypeId> seen;
    cls_.interfaces = {};
    while (!stack.empty()) {
      const TypeId type = stack.back();
      stack.pop_back();
      if (std::ranges::count(seen, type) != 0) continue;
      seen.push_back(type);
      if (!is_removed(type)) {
        cls_.interfaces.push_back(arena_, type);
        continue;
      }
      const std::span<TypeId> above = trace_.program.own_class(type)->cls->interfaces.span();
      stack.insert(stack.end(), above.rbegin(), above.rend());
    }
  }

  void prune_annotations(ArenaVector<dex::Annotation>& annotations, bool is_wanted) {
    if (annotations.empty()) return;
    // A default method shares its lists with its copy in the companion.
    annotations = ArenaVector(arena_.copy(annotations));
    annotations.erase_if([&](const dex::Annotation& annotation) {
      // These tell the compiler and ART how to treat the code.
      if (symbols_[annotation.type].starts_with("Ldalvik/annotation/optimization/")) return false;
      return !is_wanted || annotation.visibility == dex::Visibility::kBuild ||
             is_removed(annotation.type);
    });
  }

  void prune_declaration(classfile::Declaration& declaration, bool keeps_attributes) {
    prune_annotations(declaration.annotations, keeps_attributes && kept_.annotations);
    if (!keeps_attributes || !kept_.signatures) declaration.signature = dex::StringId::kNone;
  }

  void prune_method(Method& method) {
    const bool keeps = has_attributes(method.id);
    prune_declaration(method, keeps);
    if (!keeps || !kept_.parameter_annotations) method.parameter_annotations = {};
    method.parameter_annotations = ArenaVector(arena_.copy(method.parameter_annotations));
    for (auto& annotations : method.parameter_annotations) prune_annotations(annotations, true);
    if (!(keeps && kept_.exceptions) && !trace_.is_pinned(method.id, kPinExceptions)) {
      method.exceptions = {};
    }
    if (!keeps || !kept_.method_parameters) method.parameters = {};
    if (!kept_.annotation_defaults) method.default_value = nullptr;

    if (!trace_.facts.holds(Kind::kCode, method.id) && !method.is(dex::kAccAbstract))
      remove_code(method);
  }

  /// The method is there only for calls to name it.
  void remove_code(Method& method) {
    const auto is_initialiser = [&](const Method& each) {
      return symbols_[each.id].name == symbols_.common().clinit;
    };
    method.access &= ~(dex::kAccNative | dex::kAccSynchronized | dex::kAccStrict);
    // A default method decides whether its interface is initialised with a class.
    if (cls_.is(dex::kAccAbstract | dex::kAccInterface) && program::is_virtual(method) &&
        !method.is(dex::kAccFinal) &&
        !(cls_.is_interface() && std::ranges::any_of(cls_.methods, is_initialiser))) {
      method.access |= dex::kAccAbstract;
      method.body = nullptr;
      return;
    }
    give_throwing_body(method, symbols_, arena_);
  }

  void prune_class_attributes() {
    const bool keeps = has_attributes(cls_.type);
    prune_declaration(cls_, keeps);
    if (!keeps || !kept_.source_debug_extensions)
      cls_.source_debug_extension = dex::StringId::kNone;
    ArenaVector<TypeId> permitted(arena_.copy(cls_.permitted_subclasses));
    permitted.erase_if(
        [&](TypeId type) { return !keeps || !kept_.permitted_subclasses || is_removed(type); });
    // A class can come to implement this one directly, if the interface between them goes.
    const bool is_whole = std::ranges::none_of(cls_.permitted_subclasses, [&](TypeId type) {
      const classfile::Definition found =
          trace_.program.inputs().find(type, classfile::Detail::kHeader);
      return is_removed(type) && found->is_interface();
    });
    cls_.permitted_subclasses = is_whole ? permitted.span() : std::span<TypeId>();
    cls_.is_record &= keeps;
    const auto components =
        arena_.copy(cls_.record_components.first(keeps ? cls_.record_components.size() : 0));
    for (classfile::RecordComponent& component : components) prune_declaration(component, true);
    cls_.record_components = components;
    cls_.nest_host = TypeId::kNone;
    cls_.nest_members = {};
    prune_nesting();
  }

  /// Both classes of a pair keep their rows, or neither does.
  void prune_nesting() {
    ArenaVector<classfile::InnerClass> rows(arena_.copy(cls_.inner_classes));
    rows.erase_if([&](const classfile::InnerClass& row) {
      if (row.inner != cls_.type && row.outer != cls_.type) return true;
      return !trace_.is_live(row.inner) || trace_.outer_classes.get(row.inner) == TypeId::kNone;
    });
    cls_.inner_classes = rows.span();
    if (trace_.outer_classes.get(cls_.type) == TypeId::kNone) cls_.enclosing_class = TypeId::kNone;
    if (cls_.enclosing_class == TypeId::kNone || !trace_.is_live(cls_.enclosing_method)) {
      cls_.enclosing_method = dex::MethodId::kNone;
    }
  }

  const Trace& trace_;
  const KeptAttributes& kept_;
  const dex::Symbols& symbols_;
  Class& cls_;
  Arena& arena_;
};

}  // namespace

void prune(Trace& trace) {
  Program& program = trace.program;
  std::vector<Class*> live;
  for (const ProgramClass* own : program.classes()) {
    if (trace.is_live(own->type())) live.push_back(own->cls);
    for (const Method& method : own->cls->methods) {
      if (!trace.facts.holds(Kind::kCode, method.id)) program.drop_code(method.id);
    }
  }
  program.host().for_each("Prune classes", live.size(), [&](size_t i, unsigned, Arena& arena) {
    Pruner(trace, *live[i], arena).run();
  });
  program.close([&](TypeId type) { return trace.is_live(type); });
}

}  // namespace dexlab::shrink
