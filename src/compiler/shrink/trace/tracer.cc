// One thread draws the consequences of each fact. Those that need a class to be desugared, or code
// to be built, are put aside until nothing else is left, so that this can be done in parallel.
#include "compiler/shrink/trace/tracer.h"

#include "compiler/shrink/describe.h"
#include "compiler/shrink/trace/attributes.h"
#include "compiler/shrink/trace/dispatch.h"
#include "compiler/shrink/trace/references.h"
#include "compiler/shrink/trace/reflection.h"
#include "compiler/shrink/trace/roots.h"
#include "compiler/shrink/trace/runtime_uses.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Source;
using dex::MethodId;
using dex::TypeId;
using Kind = Fact::Kind;

class Tracer {
 public:
  Tracer(Trace& trace, std::span<const Match> matches)
      : trace_(trace),
        facts_(trace.facts),
        program_(trace.program),
        symbols_(trace.symbols),
        roots_(trace),
        dispatch_(trace),
        reflection_(trace, matches),
        no_arguments_(symbols_.proto("()V")) {}

  Roots& roots() { return roots_; }

  /// Returns the input classes that became live or gained a live member.
  std::vector<TypeId> run() {
    std::vector<Fact> waiting;
    std::vector<TypeId> wanted;
    std::vector<MethodId> unbuilt;
    while (facts_.has_news()) {
      while (facts_.has_news()) {
        const Fact fact = facts_.take_news();
        const TypeId holder = fact.is_about_item() ? holder_of(fact.item, symbols_) : TypeId::kNone;
        if (program_.is_waiting(holder)) {
          waiting.push_back(fact);
          wanted.push_back(holder);
        } else if (fact.kind == Kind::kCode && lacks_code(fact.item.method())) {
          unbuilt.push_back(fact.item.method());
        } else {
          follow(fact);
        }
      }
      program_.load(std::exchange(wanted, {}));
      for (const Fact& fact : std::exchange(waiting, {})) follow(fact);
      // Those facts lead to more methods, which make the batch larger.
      if (facts_.has_news()) continue;
      program_.build(unbuilt);
      for (const MethodId method : std::exchange(unbuilt, {}))
        follow(Fact::of(Kind::kCode, method));
    }
    for (const TypeId type : changed_) is_changed_[type] = 0;
    return std::exchange(changed_, {});
  }

 private:
  bool lacks_code(MethodId method) const {
    return program_.own_method(method)->body != nullptr && program_.code_of(method) == nullptr;
  }

  void follow(const Fact& fact) {
    const Item item = fact.item;
    switch (fact.kind) {
      case Kind::kLive: return follow_live(fact);
      case Kind::kAttributes: return trace_attributes(trace_, item);
      case Kind::kUse:
      case Kind::kVirtualCall:
        return item.kind == Item::Kind::kField ? follow_access(fact) : follow_call(fact);
      case Kind::kCode: return follow_code(fact);
      case Kind::kClassObject: return facts_.derive({Kind::kLive, item}, {Why::kSame, fact});
      case Kind::kInstances: return follow_instances(fact);
      case Kind::kInitialised: return follow_initialisation(fact);
      case Kind::kSerialization: return trace_serialized_class(trace_, item.type());
      case Kind::kStep: return roots_.apply(fact);
      case Kind::kAnnotation: return trace_annotation(trace_, fact);
      default: return;
    }
  }

  void follow_live(const Fact& fact) {
    const Item item = fact.item;
    ProgramClass* own = program_.own_class(holder_of(item, symbols_));
    if (own == nullptr) {
      if (item.kind == Item::Kind::kClass) follow_library_class(fact);
      return;
    }
    if (std::exchange(is_changed_[own->owner], 1) == 0) changed_.push_back(own->owner);
    if (trace_.rules.is_compatibility_mode) {
      facts_.derive({Kind::kAttributes, item}, {Why::kSame, fact});
    }
    if (item.kind == Item::Kind::kClass) return follow_class(*own, fact);
    facts_.derive(Kind::kLive, own->type(), {Why::kHolder, fact});
    use_descriptor(item, {Why::kNamed, fact});
  }

  /// Implementing an interface of the program does not keep it, if the class may implement the
  /// interfaces above it in its place.
  void follow_class(ProgramClass& own, const Fact& fact) {
    const Cause cause{Why::kSupertype, fact};
    if (own.cls->superclass != TypeId::kNone)
      facts_.derive(Kind::kLive, own.cls->superclass, cause);
    const auto is_hidden = [&](TypeId type) {
      return !program_.resolver().can_access(own.type(), type);
    };
    for (const TypeId type : program_.supertypes(own)) {
      const ProgramClass* above = program_.own_class(type);
      if (above == nullptr || std::ranges::any_of(above->cls->interfaces, is_hidden)) {
        facts_.derive(Kind::kLive, type, cause);
      }
    }
    trace_runtime_uses(trace_, own);
  }

  void follow_library_class(const Fact& fact) {
    note_library_use(trace_, fact);
    const Definition found = program_.find(fact.item.type(), Detail::kHeader);
    trace_.outside_classes.push_back(fact.item.type());
    if (!found) return;
    const Cause cause{Why::kSupertype, fact};
    const auto follow_supertype = [&](TypeId type) {
      if (type == TypeId::kNone) return;
      facts_.derive(Kind::kLive, type, cause);
      if (ProgramClass* own = program_.own_class(type)) {
        for (const TypeId each : program_.supertypes(*own)) {
          if (const auto* above = program_.own_class(each))
            trace_extended_class(trace_, *above, cause);
        }
      }
    };
    follow_supertype(found->superclass);
    std::ranges::for_each(found->interfaces, follow_supertype);
  }

  void use_descriptor(Item member, const Cause& cause) {
    if (member.kind == Item::Kind::kField)
      return trace_.use_type(symbols_[member.field()].type, cause);
    trace_.use_types(symbols_[member.method()].proto, cause);
  }

  /// Keeps the classes in a reference. Returns the one that it names, if that is the program's.
  const ProgramClass* begin_reference(const Fact& fact) {
    const TypeId holder = holder_of(fact.item, symbols_);
    trace_.use_type(holder, {Why::kHolder, fact});
    use_descriptor(fact.item, {Why::kNamed, fact});
    return program_.own_class(holder);
  }

  /// Where a class is missing, the resolver cannot be sure. The member that it would find without
  /// that class is then the best answer.
  template <typename Find>
  auto first_declared(TypeId start, Find declared) const {
    program::Found<std::remove_cvref_t<decltype(*declared(classfile::Class()))>> found;
    program_.hierarchy().any_supertype(start, Detail::kMembers, [&](TypeId, Definition cls) {
      if (cls) found = {cls, declared(*cls.cls)};
      return static_cast<bool>(found);
    });
    return found;
  }

  void follow_access(const Fact& fact) {
    if (begin_reference(fact) == nullptr) return;
    const dex::FieldRef& ref = symbols_[fact.item.field()];
    program::FoundField field = program_.resolver().resolve_field(ref);
    if (field.error == program::LinkError::kNoClassDefFound) {
      field = first_declared(ref.holder, [&](const classfile::Class& cls) {
        return program_.hierarchy().declared_field(cls, program::signature_of(ref));
      });
    }
    if (!field) return trace_.unresolved_names.push_back(ref.name);
    trace_.field_targets[fact.item.field()] = {field->id, field->access};
    if (field.holder.source != Source::kProgram) return;
    facts_.derive(Kind::kLive, field->id, {Why::kSame, fact});
    if (field->is(dex::kAccStatic)) {
      facts_.derive(Kind::kInitialised, field.holder->type, {Why::kInitialises, fact});
    }
  }

  program::FoundMethod resolve(const dex::MethodRef& ref, const ProgramClass& named) const {
    const auto declared = [&](const classfile::Class& cls) {
      return program_.hierarchy().declared_method(cls, program::signature_of(ref));
    };
    // Constructors are not inherited.
    if (const auto* own = declared(*named.cls);
        own != nullptr || ref.name == symbols_.common().init) {
      return {{named.cls, Source::kProgram}, own};
    }
    const auto method = program_.resolver().resolve_method(ref, named.cls->is_interface());
    if (method.error != program::LinkError::kNoClassDefFound) return method;
    return first_declared(ref.holder, declared);
  }

  void follow_call(const Fact& fact) {
    const MethodId reference = fact.item.method();
    const ProgramClass* named = begin_reference(fact);
    if (named == nullptr) return note_library_use(trace_, fact);
    const dex::MethodRef& ref = symbols_[reference];
    const program::FoundMethod method = resolve(ref, *named);
    if (!method) return trace_.unresolved_names.push_back(ref.name);
    trace_.method_targets[reference] = {method->id, method->access};
    const Cause cause{Why::kSame, fact};
    if (fact.kind == Kind::kUse && method.holder->is_interface() &&
        method.holder.cls != named->cls) {
      // A super call must go on failing where default methods conflict.
      dispatch_.keep_candidates(ref.holder, program::signature_of(ref), cause);
    }
    if (method.holder.source != Source::kProgram) {
      return facts_.derive(Kind::kVirtualCall, method->id, cause);
    }
    if (fact.kind == Kind::kVirtualCall && program::is_virtual(*method.member)) {
      facts_.derive(Kind::kLive, method->id, cause);
      return dispatch_.add_call(reference, method);
    }
    facts_.derive(Kind::kCode, method->id, cause);
    if (method->is(dex::kAccStatic)) {
      facts_.derive(Kind::kInitialised, method.holder->type, {Why::kInitialises, fact});
    }
  }

  void follow_code(const Fact& fact) {
    facts_.derive({Kind::kLive, fact.item}, {Why::kSame, fact});
    const classfile::Method& method = *program_.own_method(fact.item.method());
    if (method.is(dex::kAccNative)) trace_native_method(trace_, method.id);
    if (method.body == nullptr) return;
    const Code& code = *program_.code_of(method.id);
    trace_code(trace_, code, fact);
    reflection_.trace(method, code);
  }

  void follow_instances(const Fact& fact) {
    facts_.derive({Kind::kLive, fact.item}, {Why::kSame, fact});
    ProgramClass* own = program_.own_class(fact.item.type());
    if (own == nullptr) return;
    facts_.derive({Kind::kInitialised, fact.item}, {Why::kSame, fact});
    dispatch_.add_instances(*own);
  }

  const classfile::Method* initialiser_of(const classfile::Class& cls) const {
    const dex::MethodRef initialiser{cls.type, symbols_.common().clinit, no_arguments_};
    return program_.hierarchy().declared_method(cls, program::signature_of(initialiser));
  }

  /// JVMS 5.5: a class first initialises its superclass, and its interfaces with default methods.
  void follow_initialisation(const Fact& fact) {
    facts_.derive({Kind::kLive, fact.item}, {Why::kSame, fact});
    ProgramClass* own = program_.own_class(fact.item.type());
    if (own == nullptr) return;
    if (const classfile::Method* initialiser = initialiser_of(*own->cls)) {
      facts_.derive(Kind::kCode, initialiser->id, {Why::kRuntime, fact});
    }
    if (own->cls->is_interface()) return;
    const Cause cause{Why::kSupertype, fact};
    for (const TypeId type : program_.supertypes(*own).subspan(1)) {
      const ProgramClass* above = program_.own_class(type);
      if (type == own->cls->superclass) facts_.derive(Kind::kInitialised, type, cause);
      if (above == nullptr || !above->cls->is_interface() ||
          initialiser_of(*above->cls) == nullptr) {
        continue;
      }
      const auto* with_code = std::ranges::find_if(above->cls->methods, [](const auto& method) {
        return program::is_virtual(method) && method.body != nullptr;
      });
      if (with_code == above->cls->methods.end()) continue;
      facts_.derive(Kind::kInitialised, type, cause);
      facts_.derive(Kind::kLive, with_code->id, {Why::kRuntime, fact});
      trace_.is_dispatched[with_code->id] = 1;
    }
  }

  Trace& trace_;
  Facts& facts_;
  Program& program_;
  dex::Symbols& symbols_;
  Roots roots_;
  Dispatch dispatch_;
  Reflection reflection_;
  const dex::ProtoId no_arguments_;
  std::vector<TypeId> changed_;
  IdTable<TypeId, uint8_t> is_changed_;
};

void pin_exposed_members(Trace& trace) {
  for (const Item reference : trace.exposed_references) {
    trace.pin(holder_of(reference, trace.symbols), kPinShape);
    if (reference.kind == Item::Kind::kField) {
      trace.pin(trace.field_targets.get(reference.field()).id, kPinShape);
    } else {
      trace.pin(trace.method_targets.get(reference.method()).id, kPinShape);
      trace.pin(trace.selections.get(reference.method()).method, kPinShape);
    }
  }
}

}  // namespace

void trace_program(Trace& trace, RuleMatcher* matcher, std::vector<Match>& matches,
                   std::span<const Service> services, bool shrinks) {
  Tracer tracer(trace, matches);
  tracer.roots().add(matches);
  if (!shrinks) tracer.roots().keep_everything();
  trace_services(trace, services);
  const auto is_live = [&](Item original) {
    // Asking about the members of a class that is not live could load it.
    return trace.is_live(holder_of(original, trace.symbols)) &&
           std::ranges::any_of(trace.program.desugared_forms(original), [&](Item form) {
             return trace.facts.holds({Kind::kLive, form});
           });
  };
  // The class path can fulfil a condition even if nothing is live.
  do {
    const std::vector<TypeId> changed = tracer.run();
    if (matcher == nullptr) break;
    const std::vector<Match> more = matcher->match_conditional(changed, is_live);
    tracer.roots().add(more);
    matches.insert(matches.end(), more.begin(), more.end());
  } while (trace.facts.has_news());
  pin_exposed_members(trace);
}

}  // namespace dexlab::shrink
