// No Android release has nests. A private member that a nest mate uses gets a bridge in its own
// class, under D8's name for it. Both sides work from one survey of the whole nest's code.
//
// D8's bridges are static, so they wait for the class's initialisation, which the use of an object
// must not. Where that can show, the class also gets instance bridges. A caller uses those if it
// knows that they exist; otherwise the merge redirects it.
#include <fmt/core.h>

#include "compiler/desugar/helpers.h"
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {

struct Nest {
  TypeId host{};
  /// The keys of all uses of a private member from another class, sorted.
  std::vector<uint64_t> uses;
  bool uses_constructor = false;
  std::vector<TypeId> missing;
  /// The classes whose instance bridges this compilation both makes and calls, sorted.
  std::vector<TypeId> called_on_instances;
  /// Whether this is a final compilation of every class of the nest.
  bool is_whole = true;

  bool has(uint64_t use) const { return std::ranges::binary_search(uses, use); }
};

namespace {

constexpr std::string_view kPurpose = "desugaring access between nest mates";
constexpr std::string_view kBridgePrefix = "-$$Nest$";

/// Tells reading a field from writing it, but not one kind of call from another.
uint64_t key_of(const Instruction& use) {
  if (is_invoke(use.op)) return raw(use.method);
  return uint64_t{dex::raw(use.op)} << 32 | raw(use.field);
}

TypeId holder_of(const dex::Symbols& symbols, const Instruction& use) {
  return is_invoke(use.op) ? symbols[use.method].holder : symbols[use.field].holder;
}

bool is_construction(const dex::Symbols& symbols, const Instruction& use) {
  return use.op == Op::kInvokespecial && symbols[use.method].name == symbols.common().init;
}

bool uses_object(const dex::Symbols& symbols, const Instruction& use) {
  if (is_field_access(use.op)) return use.op == Op::kGetfield || use.op == Op::kPutfield;
  return use.op != Op::kInvokestatic && !is_construction(symbols, use);
}

/// Visits an instruction for each way to use each private member of `cls`.
template <typename Visit>
void for_each_private_use(const Class& cls, Visit visit) {
  for (const classfile::Field& field : cls.fields) {
    if (!field.is(dex::kAccPrivate)) continue;
    Instruction use{.op = field.is(dex::kAccStatic) ? Op::kGetstatic : Op::kGetfield};
    use.field = field.id;
    visit(use);
    use.op = use.op + 1;
    if (!field.is(dex::kAccFinal)) visit(use);
  }
  // By a copy of the list, which a visitor may add to.
  for (const Method& method : cls.methods.span()) {
    if (!method.is(dex::kAccPrivate)) continue;
    Instruction use{.op = method.is(dex::kAccStatic) ? Op::kInvokestatic : Op::kInvokespecial,
                    .is_interface = cls.is_interface()};
    use.method = method.id;
    visit(use);
  }
}

class Survey {
 public:
  Survey(Context& context, Nest& nest) : context_(context), nest_(nest) {}

  void run() {
    const Class* host = add_class(nest_.host);
    if (host == nullptr) return;
    for (const TypeId member : host->nest_members) add_class(member);
    for (const Class* cls : classes_) {
      for (const Method& method : cls->methods) {
        if (method.body == nullptr) continue;
        for (const Instruction& instruction : method.body->code) note(cls->type, instruction);
      }
    }
    std::ranges::sort(nest_.uses);
    if (nest_.uses.empty()) return;
    for (const Class* cls : compiled_) {
      if (may_have_early_instances(context_, *cls)) nest_.called_on_instances.push_back(cls->type);
    }
    std::ranges::sort(nest_.called_on_instances);
  }

 private:
  const Class* add_class(TypeId type) {
    const Definition found = context_.hierarchy.find(type, Detail::kCode);
    // A class from DEX no longer shows what it uses.
    if (!found || found->version == 0) nest_.missing.push_back(type);
    if (found && found.source == Source::kProgram && found->version != 0 &&
        !context_.options.intermediate) {
      compiled_.push_back(found.cls);
    } else {
      nest_.is_whole = false;
    }
    if (!found) return nullptr;
    classes_.push_back(found.cls);
    for_each_private_use(*found.cls, [&](const Instruction& use) {
      is_used_.insert(context_.arena, key_of(use), false);
    });
    return found.cls;
  }

  void note(TypeId user, const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::kConstMethodHandle) return note(user, handle_constant(instruction));
    if (op == Op::kInvokedynamic || op == Op::kConstDynamic) {
      return note(user, Constant{.dynamic = instruction.dynamic});
    }
    if (!is_invoke(op) && !is_field_access(op)) return;
    bool* is_used = is_used_.find(key_of(instruction));
    if (is_used == nullptr || *is_used || holder_of(context_.symbols, instruction) == user) return;
    *is_used = true;
    nest_.uses.push_back(key_of(instruction));
    nest_.uses_constructor |= is_construction(context_.symbols, instruction);
  }

  void note(TypeId user, const Constant& constant) {
    if (is_constant(constant, dex::ValueType::kMethodHandle)) {
      note(user, use_of(context_.symbols, constant));
    } else if (constant.dynamic != nullptr &&
               seen_.insert(context_.arena, reinterpret_cast<uintptr_t>(constant.dynamic))) {
      note(user, constant.dynamic->bootstrap);
      for (const Constant& argument : constant.dynamic->arguments) note(user, argument);
    }
  }

  Context& context_;
  Nest& nest_;
  std::vector<const Class*> classes_;
  /// Those whose final code comes from this compilation.
  std::vector<const Class*> compiled_;
  ArenaMap<bool> is_used_;
  ArenaSet seen_;
};

/// Where an interface's code moves to its companion it becomes public, and needs no bridge. D8's
/// half of a nest does not always have one.
bool is_in_companion(const Context& context, const Instruction& use) {
  return is_invoke(use.op) && use.is_interface && context.lacks(kInterfaceMethodsApi);
}

/// The type of the extra parameter that tells a constructor's bridge from the constructor.
TypeId marker_type(Context& context) {
  return with_suffix(context.symbols, context.nest->host, "-IA");
}

MethodId bridge_of(Context& context, const Instruction& use) {
  dex::Symbols& symbols = context.symbols;
  const auto named = [&](std::string_view kind, StringId name, ProtoId proto) {
    return symbols.method(
        {holder_of(symbols, use),
         symbols.string(fmt::format("{}{}{}", kBridgePrefix, kind, symbols[name])), proto});
  };
  if (is_field_access(use.op)) {
    constexpr std::string_view kKinds[] = {"sfget", "sfput", "fget", "fput"};
    return named(kKinds[use.op - Op::kGetstatic], symbols[use.field].name,
                 type_of_field_access(symbols, use));
  }
  const auto [holder, name, proto] = symbols[use.method];
  if (use.op == Op::kInvokestatic) return named("sm", name, proto);
  if (!is_construction(symbols, use))
    return named("m", name, with_receiver(symbols, holder, proto));
  ArenaVector<TypeId> parameters(context.arena.copy(symbols.parameters(proto)));
  parameters.push_back(context.arena, marker_type(context));
  return symbols.method(
      {holder, name, symbols.proto(symbols[proto].return_type, parameters.span())});
}

MethodId instance_bridge_of(Context& context, const Instruction& use) {
  const MethodId bridge = bridge_of(context, use);
  return tagged_method(context.symbols, bridge,
                       without_receiver(context.symbols, context.symbols[bridge].proto));
}

void add_bridge(Context& context, const Instruction& use, MethodId bridge, uint32_t access) {
  const dex::Symbols& symbols = context.symbols;
  if (context.own_method(bridge) != nullptr) return;
  const ProtoId proto = symbols[bridge].proto;
  Emitter code = add_method(context, context.cls, bridge, access);
  if ((access & dex::kAccStatic) == 0) {
    code.load('L', 0);
    code.load_parameters(is_construction(symbols, use) ? symbols[use.method].proto : proto, 1);
  } else {
    code.load_parameters(proto, 0);
  }
  code.add(use);
  code.return_from(proto);
}

void add_bridges(Context& context, const Instruction& use) {
  if (uses_object(context.symbols, use) && context.needs_instance_accessors()) {
    add_bridge(context, use, instance_bridge_of(context, use), instance_accessor_flags(context));
    if (context.nest->is_whole) return;
  }
  add_bridge(context, use, bridge_of(context, use),
             is_construction(context.symbols, use) ? dex::kAccSynthetic
                                                   : accessor_flags(context) | dex::kAccBridge);
}

}  // namespace

MethodId static_nest_bridge_of(dex::Symbols& symbols, const dex::Method& method) {
  if ((method.access & dex::kAccSynthetic) == 0 || method.is_direct()) return MethodId::kNone;
  const auto [holder, tagged, proto] = symbols[method.id];
  std::string_view name = symbols[tagged];
  if (!name.starts_with(kBridgePrefix)) return MethodId::kNone;
  const std::string tag = class_tag(symbols[holder]);
  constexpr size_t kMostParameters = 254;
  if (!name.ends_with(tag) || symbols.parameters(proto).size() > kMostParameters) {
    return MethodId::kNone;
  }
  name.remove_suffix(tag.size());
  return symbols.method({holder, symbols.string(name), with_receiver(symbols, holder, proto)});
}

void add_nest_bridges(Context& context) {
  const Class& cls = context.cls;
  if (cls.nest_host == TypeId::kNone && cls.nest_members.empty()) return;
  const TypeId host = cls.nest_host == TypeId::kNone ? cls.type : cls.nest_host;
  const Nest& nest = context.environment.nests.get(host, [&](Nest& fresh) {
    fresh.host = host;
    Survey(context, fresh).run();
  });
  for (const TypeId type : nest.missing) context.report_missing(type, kPurpose);
  // A mate that cannot be seen may use anything.
  const bool is_complete = nest.missing.empty();
  if (is_complete && nest.uses.empty()) return;

  context.nest = &nest;
  for_each_private_use(cls, [&](const Instruction& use) {
    if (is_in_companion(context, use)) return;
    if (!is_complete || nest.has(key_of(use))) add_bridges(context, use);
  });
  if (cls.type == host && (nest.uses_constructor || !is_complete)) {
    add_class(context, marker_type(context), Ownership::kOwned);
  }
}

void redirect_nest_access(Context& context, Site& site) {
  if (context.nest == nullptr) return;
  const Instruction use = site.instruction();
  const TypeId holder = holder_of(context.symbols, use);
  if (holder == context.cls.type || !context.nest->has(key_of(use))) return;
  if (is_in_companion(context, use)) {
    const uint32_t access = use.op == Op::kInvokestatic ? dex::kAccStatic : dex::kAccPrivate;
    return site.call_static(companion_method(context.symbols, use.method, access));
  }
  // The fields of an interface are never private.
  const bool is_interface = is_invoke(use.op) && use.is_interface;
  if (uses_object(context.symbols, use) &&
      std::ranges::binary_search(context.nest->called_on_instances, holder)) {
    site.instruction() = instance_call(instance_bridge_of(context, use), is_interface);
    return;
  }
  const MethodId bridge = bridge_of(context, use);
  if (!is_construction(context.symbols, use)) return site.call_static(bridge, is_interface);
  Emitter code = site.replace();
  code.add(Op::kAconstNull);
  code.invoke(Op::kInvokespecial, bridge);
}

}  // namespace dexlab::desugar
