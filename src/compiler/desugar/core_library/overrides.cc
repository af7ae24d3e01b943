// The runtime dispatches a call such as `list.stream()` itself: an object that implements the
// marker interface `j$.util.List` gets the call, and any other gets the default method. So a class
// that overrides one such method needs the marker, and then must have all the others too. They
// forward to the runtime. Below API 24, so do those that it inherits from the runtime's interfaces.
//
// D8 puts these in the same classes, which matters because subclasses count on inheriting them.
#include <fmt/core.h>

#include "compiler/desugar/core_library/lookup.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {

struct EmulatedDispatch {
  /// The emulated interfaces for which the class still relies on the runtime's defaults.
  std::vector<TypeId> unmarked;
  /// The library's methods for which it or a superclass has a forwarding method.
  std::vector<MethodId> forwarded;
};

namespace {

template <typename List, typename T>
bool contains(const List& list, T item) {
  return std::ranges::find(list, item) != list.end();
}

const Method* own_virtual_method(const dex::Symbols& symbols, const Class& cls,
                                 uint64_t signature) {
  const Method* found = std::ranges::find(cls.methods, signature, [&](const Method& method) {
    return signature_of(symbols[method.id]);
  });
  return found == cls.methods.end() ? nullptr : found;
}

struct Forward {
  MethodId inherited;
  MethodId body;
};

/// Works out what one class needs, given what its superclass has.
class Plan {
 public:
  Plan(Context& context, const Class& cls, const EmulatedDispatch& of_superclass)
      : dispatch(of_superclass), context_(context), library_(*context.core_library), cls_(cls) {
    collect_new_interfaces();
    if (context.lacks(kInterfaceMethodsApi)) forward_default_methods();
    if (!has_override()) return;
    if (!cls.is_interface()) {
      for (const uint64_t signature : emulated_signatures()) forward(signature);
    }
    marked = std::exchange(dispatch.unmarked, {});
  }

  EmulatedDispatch dispatch;
  std::vector<Forward> forwards;
  /// The emulated interfaces for which the class takes over the dispatch.
  std::vector<TypeId> marked;

 private:
  void add_interfaces(std::span<const TypeId> types) {
    for (const TypeId type : types) {
      if (!contains(interfaces_, type)) interfaces_.push_back(context_.arena, type);
    }
  }

  void collect_new_interfaces() {
    for (const TypeId direct : cls_.interfaces) {
      add_interfaces({&direct, 1});
      add_interfaces(supertypes_of(context_, direct).interfaces);
    }
    // Nothing was added to a class of the library.
    if (context_.hierarchy.find(cls_.superclass, Detail::kHeader).source == Source::kLibrary) {
      add_interfaces(supertypes_of(context_, cls_.superclass).interfaces);
    }
    new_interfaces_ = interfaces_.span();
    for (const TypeId type : new_interfaces_) {
      if (library_.emulated(type) != nullptr && !contains(dispatch.unmarked, type)) {
        dispatch.unmarked.push_back(type);
      }
    }
  }

  /// Those of the methods of the unmarked interfaces.
  std::span<const uint64_t> emulated_signatures() {
    if (!emulated_signatures_.empty()) return emulated_signatures_.span();
    for (const TypeId type : dispatch.unmarked) {
      for (const MethodId method : library_.emulated(type)->methods) {
        const uint64_t signature = signature_of(context_.symbols[method]);
        if (!contains(emulated_signatures_, signature)) {
          emulated_signatures_.push_back(context_.arena, signature);
        }
      }
    }
    return emulated_signatures_.span();
  }

  bool is_emulated(const Method& method) {
    const MethodRef& ref = context_.symbols[method.id];
    return library_.may_have_rule(ref) && contains(emulated_signatures(), signature_of(ref));
  }

  /// A default method of the program counts too, as a class of the library may take precedence.
  void forward_default_methods() {
    for (const TypeId type : new_interfaces_) {
      const Definition header = context_.hierarchy.find(type, Detail::kHeader);
      const bool is_of_library = header.source == Source::kLibrary;
      const bool counts = is_of_library ? library_.names.supplies(context_.symbols[type])
                                        : !emulated_signatures().empty();
      if (!header || !counts) continue;
      for (const Method& method : declarations_of(context_, type).cls->methods) {
        if (!is_virtual(method) || method.is(dex::kAccAbstract)) continue;
        if (is_of_library || is_emulated(method))
          forward(signature_of(context_.symbols[method.id]));
      }
    }
  }

  void read_supertypes() {
    if (std::exchange(has_read_supertypes_, true)) return;
    own_.set(context_.symbols, {&cls_, Source::kProgram});
    add_interfaces(supertypes_of(context_, cls_.superclass).interfaces);
    interface_declarations_ = declarations_of(context_, interfaces_.span());
    context_.hierarchy.any_superclass(
        cls_.superclass, Detail::kHeader, [&](TypeId type, Definition) {
          superclasses_.push_back(context_.arena, &declarations_of(context_, type));
          return false;
        });
  }

  FoundMethod select(uint64_t signature) {
    read_supertypes();
    if (const Method* own = own_.method(signature)) return {own_.cls, own};
    for (const Declarations* superclass : superclasses_) {
      if (const Method* method = superclass->method(signature)) return {superclass->cls, method};
    }
    return most_specific_method(context_, interface_declarations_, signature);
  }

  /// Whether any emulated method would not do what the runtime's default does.
  bool has_override() {
    if (dispatch.unmarked.empty()) return false;
    const auto overrides = [&](const Method& method) { return is_emulated(method); };
    if (std::ranges::any_of(cls_.methods, overrides)) return true;
    // Without a new interface, the class inherits what its superclass does, which had no override.
    if (cls_.is_interface() || new_interfaces_.empty()) return false;
    return std::ranges::any_of(emulated_signatures(), [&](uint64_t signature) {
      return !is_in_library(select(signature)) || is_required_by_program_interface(signature);
    });
  }

  /// The runtime does not dispatch a call of an interface's own abstract method. From API 24, an
  /// interface with a default method brings the marker.
  bool is_required_by_program_interface(uint64_t signature) const {
    return std::ranges::any_of(interface_declarations_, [&](const Declarations* interface) {
      if (interface->cls.source == Source::kLibrary) return false;
      const Method* method = interface->method(signature);
      return method != nullptr &&
             (method->is(dex::kAccAbstract) || !context_.lacks(kInterfaceMethodsApi));
    });
  }

  void forward(uint64_t signature) {
    const FoundMethod selected = select(signature);
    if (!is_in_library(selected) || !is_virtual(*selected.member) || selected->is(dex::kAccFinal) ||
        contains(dispatch.forwarded, selected->id)) {
      return;
    }
    const MethodId body = runtime_body_of(context_, selected.holder->type, selected);
    if (body == MethodId::kNone) return;
    dispatch.forwarded.push_back(selected->id);
    forwards.push_back({selected->id, body});
  }

  Context& context_;
  const CoreLibrary& library_;
  const Class& cls_;
  /// The interfaces that no superclass has dealt with.
  std::span<const TypeId> new_interfaces_;
  ArenaVector<uint64_t> emulated_signatures_;
  /// Most classes add nothing to their superclass, so the rest is filled only once it is needed.
  bool has_read_supertypes_ = false;
  /// All that the class implements, with the new ones first.
  ArenaVector<TypeId> interfaces_;
  Declarations own_;
  DeclarationList interface_declarations_;
  ArenaVector<const Declarations*> superclasses_;
};

/// Goes down from the library, and not by recursion, since the chain of classes may be long.
const EmulatedDispatch& dispatch_of(Context& context, TypeId type) {
  static constinit const EmulatedDispatch kOfLibrary;
  program::Memo<EmulatedDispatch>& dispatches = context.core_library->dispatches;
  const EmulatedDispatch* above = &kOfLibrary;
  const auto plan = [&](TypeId each, EmulatedDispatch& made) {
    // This notes the classes from which `above` was made.
    supertypes_of(context, each);
    made = Plan(context, *declarations_of(context, each).cls.cls, *above).dispatch;
  };
  return dispatches.get(type, [&](EmulatedDispatch& result) {
    std::vector<TypeId> chain;
    context.hierarchy.any_superclass(type, Detail::kHeader, [&](TypeId each, Definition cls) {
      if (!cls || cls.source == Source::kLibrary) return true;
      chain.push_back(each);
      return false;
    });
    for (size_t i = chain.size(); i-- > 1;) {
      above = &dispatches.get(chain[i], [&](EmulatedDispatch& made) { plan(chain[i], made); });
    }
    if (!chain.empty()) plan(type, result);
  });
}

void add_forward(Context& context, Class& cls, const Forward& forward) {
  const auto [holder, name, proto] = context.symbols[forward.inherited];
  Emitter code = add_method(context, cls, context.symbols.method({cls.type, name, proto}),
                            dex::kAccPublic | dex::kAccSynthetic);
  code.load('L', 0);
  code.load_parameters(proto, 1);
  code.invoke(Op::kInvokestatic, forward.body);
  code.return_from(proto);
}

/// The class gets it last of all, since no path has it for the other passes to read.
void ask_for_marker(Context& context, Class& cls, TypeId marker) {
  context.core_markers.push_back(context.arena, {&cls, marker});
}

/// The runtime's markers extend each other as their interfaces do, so the lowest ones are enough.
void ask_for_markers(Context& context, Class& cls, std::vector<TypeId> emulated) {
  std::ranges::sort(emulated, [&](TypeId a, TypeId b) { return context.symbols.less(a, b); });
  for (const TypeId type : emulated) {
    const auto extends_it = [&](TypeId other) {
      return contains(supertypes_of(context, other).interfaces, type);
    };
    if (std::ranges::none_of(emulated, extends_it)) {
      ask_for_marker(context, cls, context.core_library->emulated(type)->marker);
    }
  }
}

/// A retargeted method of a class, such as Date.toInstant, has a marker of its own. The first class
/// below the library takes it, so that any subclass can override the method.
void take_over_retargeted_methods(Context& context, Class& cls) {
  if (cls.superclass == context.symbols.common().object) return;
  if (context.hierarchy.find(cls.superclass, Detail::kHeader).source != Source::kLibrary) return;
  const CoreLibrary& library = *context.core_library;
  context.hierarchy.any_superclass(
      cls.superclass, Detail::kHeader, [&](TypeId type, Definition at) {
        if (!at || at.source != Source::kLibrary || type == context.symbols.common().object)
          return true;
        const auto is_for_type = [&](const CoreLibrary::Retarget& rule) {
          return rule.from.holder == type;
        };
        if (std::ranges::none_of(library.retargets(), is_for_type)) return false;
        const Definition holder = context.hierarchy.find(type, Detail::kMembers);
        bool needs_marker = false;
        for (const Method& method : holder->methods) {
          const CoreLibrary::Retarget* rule = library.retarget_of(method.id);
          if (rule == nullptr || !has_own_dispatch(context, *rule, {holder, &method})) continue;
          needs_marker = true;
          const uint64_t signature = signature_of(context.symbols[method.id]);
          if (own_virtual_method(context.symbols, cls, signature) == nullptr) {
            add_forward(context, cls,
                        {method.id, retarget_target(context, *rule, {holder, &method})});
          }
        }
        if (needs_marker)
          ask_for_marker(context, cls, library.names.derived(type, "RetargetInterface"));
        return false;
      });
}

/// Most classes have none, and then the members of their supertypes need not be read.
bool has_runtime_interface(Context& context, const Class& cls) {
  bool has_any = false;
  const auto look_above = [&](TypeId direct) {
    const CoreLibrary::Supertypes& above = supertypes_of(context, direct);
    for (const TypeId type : above.missing) context.report_missing(type, kForCoreLibrary);
    has_any |= above.has_runtime_defaults;
  };
  if (cls.superclass != context.symbols.common().object) look_above(cls.superclass);
  std::ranges::for_each(cls.interfaces, look_above);
  return has_any;
}

void join(Context& context, Class& cls) {
  const bool lacks_defaults = context.lacks(kInterfaceMethodsApi);
  // An old device runs no code of an interface, so there its classes have the marker.
  if (cls.is_interface() && lacks_defaults) return;
  if ((lacks_defaults || context.core_library->emulates_any()) &&
      has_runtime_interface(context, cls)) {
    const Plan plan(context, cls, dispatch_of(context, cls.superclass));
    for (const Forward& forward : plan.forwards) add_forward(context, cls, forward);
    ask_for_markers(context, cls, plan.marked);
  }
  take_over_retargeted_methods(context, cls);
}

}  // namespace

void join_core_dispatch(Context& context) {
  if (context.core_library == nullptr) return;
  join(context, context.cls);
  for (const Helper& helper : context.result().helpers) join(context, *helper.cls);
}

}  // namespace dexlab::desugar
