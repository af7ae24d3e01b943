// Below API 24 the device does not select default methods (JVMS 5.4.6), so we do. A class gets a
// forwarding method wherever the selection differs from its superclass's. D8 puts them in the same
// classes, which matters because subclasses that D8 compiles count on inheriting them.
//
// The resolver selects one method from the inputs as they are. This pass needs every signature at
// once, without the library's methods and with those that an earlier compilation moved to
// companions, so it keeps tables of its own.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {

/// What a class or interface gets from interfaces outside the library. Those in the library cannot
/// extend the others, so they never hide one of these methods.
struct InheritedMethods {
  struct Entry {
    uint64_t signature;
    MethodId id;
    uint32_t access;
    const InheritedMethods* declarer;
    /// Set if all that the method does is make a super call to this method of the library.
    MethodId passes_to{};
  };

  TypeId type{};
  /// For an interface: those above it that bring any method, sorted.
  std::vector<TypeId> superinterfaces;
  /// The most specific default methods, or the abstract ones that hide them, sorted by signature.
  std::vector<Entry> entries;
  std::vector<TypeId> missing;
  /// For an interface: those among itself and its superinterfaces that have both an initialiser and
  /// default methods. The JVM initialises them, in this order, with a class that implements it.
  std::vector<TypeId> initialised;
  /// The library's methods that its default methods reach by super calls.
  std::vector<MethodId> relayed;
  bool extends_library = false;
  /// The length of the longest chain of supertypes.
  int height = 0;
};

namespace {

using Entry = InheritedMethods::Entry;
using Entries = std::span<const Entry>;

/// Ends the search of a hierarchy that is circular.
constexpr int kMaxDepth = 1000;

bool precedes(const Entry& a, const Entry& b) {
  return a.signature != b.signature ? a.signature < b.signature : a.id < b.id;
}

bool precedes_by_text(const dex::Symbols& symbols, const MethodRef& a, const MethodRef& b) {
  if (a.name != b.name) return symbols.less(a.name, b.name);
  const auto less = [&](TypeId first, TypeId second) { return symbols.less(first, second); };
  if (symbols[a.proto].parameters == symbols[b.proto].parameters)
    return less(symbols[a.proto].return_type, symbols[b.proto].return_type);
  return std::ranges::lexicographical_compare(symbols.parameters(a.proto),
                                              symbols.parameters(b.proto), less);
}

bool is_default(const Entry& entry) { return (entry.access & dex::kAccAbstract) == 0; }

Entries with_signature(const InheritedMethods& methods, uint64_t signature) {
  return std::ranges::equal_range(methods.entries, signature, {}, &Entry::signature);
}

/// Takes the leading entries of one signature.
Entries take_group(Entries& entries) {
  size_t size = 1;
  while (size < entries.size() && entries[size].signature == entries[0].signature) ++size;
  return std::exchange(entries, entries.subspan(size)).first(size);
}

void merge(std::vector<Entry>& entries, Entries more) {
  if (more.empty()) return;
  std::vector<Entry> all;
  all.reserve(entries.size() + more.size());
  std::ranges::set_union(entries, more, std::back_inserter(all), precedes);
  entries.clear();
  for (Entries rest = all; !rest.empty();) {
    const Entries group = take_group(rest);
    for (const Entry& entry : group) {
      const auto hides = [&](const Entry& other) {
        return std::ranges::binary_search(other.declarer->superinterfaces, entry.declarer->type);
      };
      if (group.size() == 1 || std::ranges::none_of(group, hides)) entries.push_back(entry);
    }
  }
}

template <typename Id>
void add_new(std::vector<Id>& list, std::span<const Id> more) {
  for (const Id id : more) {
    if (std::ranges::find(list, id) == list.end()) list.push_back(id);
  }
}

void inherit(InheritedMethods& methods, const InheritedMethods& parent) {
  merge(methods.entries, parent.entries);
  add_new<TypeId>(methods.missing, parent.missing);
  add_new<TypeId>(methods.initialised, parent.initialised);
  add_new<MethodId>(methods.relayed, parent.relayed);
  methods.extends_library |= parent.extends_library;
}

const InheritedMethods& methods_of(Context& context, TypeId type, int depth = 0);

/// An interface without code may be desugared already. Its companion then shows the default
/// methods.
void find_moved_defaults(Context& context, InheritedMethods& methods, std::vector<Entry>& own) {
  dex::Symbols& symbols = context.symbols;
  const Definition companion = context.hierarchy.find(
      with_suffix(symbols, methods.type, kCompanionSuffix), Detail::kMembers);
  if (!companion) return;
  for (const Method& method : companion->methods) {
    const MethodRef& moved = symbols[method.id];
    if (!symbols[moved.name].starts_with(kDefaultPrefix) || symbols.parameters(moved.proto).empty())
      continue;
    const MethodRef original{methods.type,
                             symbols.string(symbols[moved.name].substr(kDefaultPrefix.size())),
                             without_receiver(symbols, moved.proto)};
    own.push_back({signature_of(original), symbols.method(original),
                   method.access & ~dex::kAccStatic, &methods});
  }
}

/// Sets `passes_to` in the interface's own entries, and notes which other calls need a relay.
void find_library_super_calls(Context& context, InheritedMethods& methods, std::span<Entry> own) {
  dex::Symbols& symbols = context.symbols;
  const Definition cls = context.hierarchy.find(methods.type, Detail::kCode);
  const auto relay = [&](MethodId target) {
    if (target != MethodId::kNone) add_new<MethodId>(methods.relayed, {&target, 1});
  };
  for (const Method& method : cls->methods) {
    relay(target_of_relay(symbols, *cls.cls, method.id));
    if (method.body == nullptr) continue;
    for (const Instruction& call : method.body->code) {
      if (call.op != Op::kInvokespecial || !call.is_interface) continue;
      const MethodRef& callee = symbols[call.method];
      if (std::ranges::count(cls->interfaces, callee.holder) == 0) continue;
      const InheritedMethods& above = methods_of(context, callee.holder);
      const Entries candidates = with_signature(above, signature_of(callee));
      for (const Entry& candidate : candidates) relay(candidate.passes_to);
      if (!candidates.empty() || !above.missing.empty()) continue;
      if (is_core_super_call(context, *cls.cls, call)) continue;
      const auto entry = std::ranges::find(own, method.id, &Entry::id);
      if (entry != own.end() && only_makes_a_super_call(symbols, method)) {
        entry->passes_to = call.method;
      } else {
        relay(call.method);
      }
    }
  }
}

/// Out of line, so that the frames of the search, up to kMaxDepth of them, stay small.
[[gnu::noinline]] void add_own_methods(Context& context, InheritedMethods& methods) {
  const Definition cls = context.hierarchy.find(methods.type, Detail::kMembers);
  const bool is_from_dex = cls->version == 0;
  const bool has_instance_code = std::ranges::any_of(cls->methods, [](const Method& method) {
    return !method.is(dex::kAccAbstract | dex::kAccStatic);
  });
  std::vector<Entry> own;
  if (!has_instance_code) find_moved_defaults(context, methods, own);
  const bool has_defaults = has_instance_code || (is_from_dex && !own.empty());
  // Java source can fill an interface's initialiser only through the values of its fields.
  if (has_defaults && !cls->fields.empty() &&
      initialiser_of(context.symbols, *cls.cls) != nullptr) {
    methods.initialised.push_back(methods.type);
  }
  for (const Method& method : cls->methods) {
    const Entry entry{signature_of(context.symbols[method.id]), method.id, method.access, &methods};
    if (is_virtual(method) &&
        (is_default(entry) || !with_signature(methods, entry.signature).empty())) {
      own.push_back(entry);
    }
  }
  std::ranges::stable_sort(own, precedes);
  own.erase(std::ranges::unique(own, {}, &Entry::id).begin(), own.end());
  if (has_defaults && methods.extends_library) find_library_super_calls(context, methods, own);
  merge(methods.entries, own);
}

const InheritedMethods& methods_of(Context& context, TypeId type, int depth) {
  return context.environment.inherited_methods.get(type, [&](InheritedMethods& methods) {
    methods.type = type;
    if (type == TypeId::kNone || type == context.symbols.common().object) return;
    // A record that was desugared before may come without it. It has no default methods.
    if (context.symbols[type] == kRecordTag) return;
    const Definition cls = context.hierarchy.find(type, Detail::kHeader);
    if (!cls) return methods.missing.push_back(type);
    if (cls.source == Source::kLibrary) {
      methods.extends_library = true;
      return;
    }
    const auto check_depth = [&](int levels) {
      if (levels < kMaxDepth) return;
      context.refuse(fmt::format("its supertypes form a cycle, or are over {} deep", kMaxDepth));
    };
    check_depth(depth);
    const auto inherit_from = [&](TypeId supertype) -> const InheritedMethods& {
      const InheritedMethods& parent = methods_of(context, supertype, depth + 1);
      // A remembered parent ends the recursion early, so its height must be checked too.
      check_depth(parent.height);
      methods.height = std::max(methods.height, parent.height + 1);
      inherit(methods, parent);
      return parent;
    };

    if (!cls->is_interface()) inherit_from(cls->superclass);
    std::vector<TypeId>& above = methods.superinterfaces;
    for (const TypeId interface : cls->interfaces) {
      const InheritedMethods& parent = inherit_from(interface);
      if (!cls->is_interface() || parent.entries.empty()) continue;
      above.push_back(interface);
      above.insert(above.end(), parent.superinterfaces.begin(), parent.superinterfaces.end());
    }
    std::ranges::sort(above);
    above.erase(std::ranges::unique(above).begin(), above.end());
    if (cls->is_interface()) add_own_methods(context, methods);
  });
}

const InheritedMethods& require_methods_of(Context& context, TypeId type) {
  const InheritedMethods& methods = methods_of(context, type);
  for (const TypeId missing : methods.missing) {
    context.report_missing(missing, kForInterfaceMethods);
  }
  return methods;
}

/// The one default method among the candidates, or else the error that a call throws.
struct Selection {
  const Entry* method = nullptr;
  std::string_view error = "Ljava/lang/AbstractMethodError;";
  bool is_conflict = false;
};

Selection select(Entries candidates) {
  const auto count = std::ranges::count_if(candidates, is_default);
  if (count == 1) return {.method = &*std::ranges::find_if(candidates, is_default)};
  if (count == 0) return {};
  return {.error = "Ljava/lang/IncompatibleClassChangeError;", .is_conflict = true};
}

void add_forwarding_method(Context& context, Class& cls, Entries candidates) {
  dex::Symbols& symbols = context.symbols;
  const Selection selection = select(candidates);
  const MethodRef& declared = symbols[candidates[0].id];
  const MethodId id = symbols.method({cls.type, declared.name, declared.proto});
  context.gained_record_type |= mentions_record(symbols, declared.proto);
  constexpr uint32_t kFlags = dex::kAccPublic | dex::kAccSynthetic;
  if (selection.method == nullptr) {
    return add_method(context, cls, id, kFlags).throw_new(selection.error);
  }
  const uint32_t access = selection.method->access;
  Emitter code =
      add_method(context, cls, id, kFlags | (access & (dex::kAccBridge | dex::kAccVarargs)));
  code.load('L', 0);
  code.load_parameters(declared.proto, 1);
  if (selection.method->passes_to == MethodId::kNone) {
    code.invoke(Op::kInvokestatic, companion_method(symbols, selection.method->id, access));
  } else {
    emit_library_super_call(context, code, Place::kClass, selection.method->passes_to,
                            declared.proto);
  }
  code.return_from(declared.proto);
}

/// The candidates of each signature for which `cls` must not do as its superclass does.
ArenaVector<Entries> changed_selections(Context& context, const Class& cls,
                                        const InheritedMethods& before, Entries now) {
  ArenaVector<Entries> changed;
  while (!now.empty()) {
    const Entries candidates = take_group(now);
    const Selection selected = select(candidates);
    const Selection earlier = select(with_signature(before, candidates[0].signature));
    const bool was_forwarded = earlier.method != nullptr || earlier.is_conflict;
    bool differs = !earlier.is_conflict;
    if (selected.method != nullptr) {
      differs = earlier.method == nullptr || earlier.method->id != selected.method->id;
    } else if (!selected.is_conflict) {
      // Made abstract again: the subclasses of an abstract class implement it.
      differs = was_forwarded && !cls.is(dex::kAccAbstract);
    }
    if (differs) changed.push_back(context.arena, candidates);
  }
  return changed;
}

void define_relays(Context& context, Class& cls) {
  std::vector<MethodId> defined = methods_of(context, cls.superclass).relayed;
  const size_t inherited = defined.size();
  for (const TypeId interface : cls.interfaces) {
    add_new<MethodId>(defined, methods_of(context, interface).relayed);
  }
  for (const MethodId target : std::span(defined).subspan(inherited)) {
    define_relay(context, cls, target);
  }
}

}  // namespace

std::span<const TypeId> interfaces_to_initialise(Context& context, TypeId interface) {
  return methods_of(context, interface).initialised;
}

void add_forwarding_methods(Context& context, Class& cls) {
  const dex::Symbols& symbols = context.symbols;
  const InheritedMethods& before = require_methods_of(context, cls.superclass);
  std::vector<Entry> now;
  for (const TypeId interface : cls.interfaces) {
    merge(now, require_methods_of(context, interface).entries);
  }
  define_relays(context, cls);
  if (now.empty()) return;
  merge(now, before.entries);

  // A method of a class, even an abstract one, comes before those of interfaces.
  ArenaVector<Entries> changed = changed_selections(context, cls, before, now);
  const auto drop_declared = [&](const Class& declarer) {
    for (const Method& method : declarer.methods) {
      if (changed.empty()) break;
      if (&declarer != &cls && !is_virtual(method)) continue;
      const uint64_t signature = signature_of(symbols[method.id]);
      const Entries* found = std::ranges::lower_bound(
          changed, signature, {}, [](Entries candidates) { return candidates[0].signature; });
      if (found != changed.end() && found->front().signature == signature) {
        changed.erase(found - changed.begin());
      }
    }
    return changed.empty();
  };
  if (drop_declared(cls)) return;
  // No default method can have the signature of a public method of Object.
  const TypeId object = symbols.common().object;
  if (cls.superclass != object) {
    context.hierarchy.any_superclass(cls.superclass, Detail::kMembers,
                                     [&](TypeId type, Definition found) {
                                       return !found || type == object || drop_declared(*found.cls);
                                     });
  }
  // The order of signatures is that of interning, which must not reach the output.
  std::ranges::sort(changed, [&](Entries a, Entries b) {
    return precedes_by_text(symbols, symbols[a[0].id], symbols[b[0].id]);
  });
  for (const Entries candidates : changed) add_forwarding_method(context, cls, candidates);
}

void redirect_super_call(Context& context, Site& site) {
  dex::Symbols& symbols = context.symbols;
  const Instruction call = site.instruction();
  const bool is_moved = site.place() == Place::kCompanion;
  if (!call.is_interface) {
    if (!is_moved || site.callee().name == symbols.common().init) return;
    context.refuse(fmt::format("an interface's super call to {} needs --min-api {}",
                               symbols.describe(call.method), kInterfaceMethodsApi));
  }

  const InheritedMethods& methods = require_methods_of(context, site.callee().holder);
  const Entries candidates = with_signature(methods, signature_of(site.callee()));
  const ProtoId proto = site.callee().proto;
  const auto call_library = [&](MethodId target) {
    Emitter code = site.replace();
    if (is_moved &&
        std::ranges::count(methods_of(context, context.cls.type).relayed, target) == 0) {
      // The survey of the interface's code does not see the calls that handles make.
      const Method* caller = context.own_method(context.current_method);
      if (caller == nullptr || is_fresh_method(symbols, *caller)) {
        context.refuse(fmt::format("a handle for the super call to {} needs --min-api {}",
                                   symbols.describe(target), kInterfaceMethodsApi));
      }
      // This method has `passes_to`, so the classes that we compile do not call it.
      return code.throw_new("Ljava/lang/NoSuchMethodError;");
    }
    emit_library_super_call(context, code, site.place(), target, proto);
  };
  if (const Selection selection = select(candidates); selection.method != nullptr) {
    if (selection.method->passes_to != MethodId::kNone)
      return call_library(selection.method->passes_to);
    site.call_static(companion_method(symbols, selection.method->id, dex::kAccPublic));
  } else if (!candidates.empty()) {
    site.replace().throw_new(selection.error);
  } else if (is_moved && !methods.missing.empty()) {
    // The likeliest target. If it is not there, the call fails at run time.
    site.call_static(companion_method(symbols, call.method, dex::kAccPublic));
  } else if (is_moved) {
    call_library(call.method);
  }
}

}  // namespace dexlab::desugar
