#include "compiler/driver/link_helpers.h"

#include <fmt/core.h>

#include <tuple>
#include <unordered_map>

#include "compiler/desugar/desugarer.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/opcodes.h"

namespace dexlab::compiler {
namespace {

using Role = ProgramClass::Role;

/// The global classes of D8, under the names that its versions have used.
constexpr std::string_view kD8Globals[] = {
    "Lcom/android/tools/r8/DesugarMethodHandlesLookup;", "Lcom/android/tools/r8/DesugarVarHandle;",
    "Lcom/android/tools/r8/annotations/LambdaMethod;",   "Ljava/lang/Record;",
    "Ljava/lang/invoke/MethodHandles$Lookup;",           "Ljava/lang/invoke/VarHandle;",
};

/// Old versions of D8 put a class with one of these in its name into each library that needed it.
constexpr std::string_view kOldD8Marks[] = {
    "$r8$backportedMethods$utility",
    "$r8$java8methods$utility",
    "$r8$twr$utility",
    "$-DC;",
    "$$ServiceLoaderMethods",
    "/GeneratedOutlineSupport",
    "-$$Nest$Constructor",
    "-$$Lambda$",
    "-$$LambdaGroup$",
};

bool is_synthetic(const dex::Class& cls) { return (cls.access & dex::kAccSynthetic) != 0; }

/// D8 makes these, with an initialiser that throws, for library classes that old devices lack.
bool is_api_stub(const dex::Symbols& symbols, const dex::Class& cls) {
  return is_synthetic(cls) && cls.fields.empty() && cls.methods.size() == 1 &&
         symbols[cls.methods[0].id].name == symbols.common().clinit;
}

/// Whether a compiler may have put the class into several inputs.
bool is_repeatable(const dex::Symbols& symbols, const ProgramClass& item) {
  const dex::Class& cls = *item.cls;
  const std::string_view name = symbols[cls.type];
  if (item.role != Role::kOrdinary || desugar::is_shared_helper(name)) return true;
  if (!is_synthetic(cls)) return false;
  const auto is_in_name = [&](std::string_view mark) {
    return name.find(mark) != std::string_view::npos;
  };
  const bool is_marker = name.ends_with("-IA;") && cls.fields.empty() && cls.methods.empty();
  return is_marker || is_api_stub(symbols, cls) || std::ranges::count(kD8Globals, name) != 0 ||
         std::ranges::any_of(kOldD8Marks, is_in_name);
}

/// Whether the class only stands in for one that a program may define itself.
bool is_stand_in(const dex::Symbols& symbols, const ProgramClass& item) {
  return is_synthetic(*item.cls) &&
         (item.role == Role::kGlobal || is_api_stub(symbols, *item.cls) ||
          std::ranges::count(kD8Globals, symbols[item.cls->type]) != 0);
}

/// A tool such as JaCoCo can add code to an interface that was desugared before. That code gets a
/// companion of the same name as the one that the library has.
bool try_to_join_companions(Compilation& compilation, ProgramClass& kept, const dex::Class& other) {
  const dex::Class& first = *kept.cls;
  const auto is_in_first = [&](const dex::Method& method) {
    return std::ranges::count(first.methods, method.id, &dex::Method::id) != 0;
  };
  if (!compilation.symbols[first.type].ends_with("$-CC;") || !is_synthetic(first) ||
      !is_synthetic(other) || !other.fields.empty() ||
      std::ranges::any_of(other.methods, is_in_first)) {
    return false;
  }
  Arena& arena = compilation.arena();
  ArenaVector<dex::Method> methods(arena.copy(first.methods));
  for (const dex::Method& method : other.methods) methods.push_back(arena, method);
  dex::Class* joined = arena.make(first);
  joined->methods = methods.span();
  kept.cls = joined;
  kept.checksum.reset();
  return true;
}

/// A class whose one constructor passes its arguments on to that of the superclass.
struct SuppliedClass {
  std::string_view type;
  std::string_view superclass;
  uint32_t access;
  std::string_view constructor;
  uint32_t constructor_access;
};

constexpr SuppliedClass kSuppliedClasses[] = {
    {desugar::kRecordTag, "Ljava/lang/Object;", dex::kAccAbstract, "()V",
     dex::kAccProtected | dex::kAccSynthetic},
    // A device that has the class uses its own, as the boot class path is searched first.
    {desugar::kMatchException, "Ljava/lang/RuntimeException;", dex::kAccFinal,
     "(Ljava/lang/String;Ljava/lang/Throwable;)V", dex::kAccPublic},
};

const dex::Class* make_class(Compilation& compilation, const SuppliedClass& supplied) {
  dex::Symbols& symbols = compilation.symbols;
  Arena& arena = compilation.arena();
  const dex::MethodId inherited =
      symbols.method(supplied.superclass, "<init>", supplied.constructor);
  const auto words = static_cast<uint16_t>(1 + symbols.parameters(symbols[inherited].proto).size());
  const auto call = static_cast<uint16_t>(words << 8 | dex::raw(dex::Opcode::kInvokeDirectRange));
  const dex::Relocation callee{1, 0, dex::IndexKind::kMethod, dex::raw(inherited)};
  const dex::Code code{
      .registers = words,
      .ins = words,
      .outs = words,
      .instructions = arena.list<uint16_t>({call, 0, 0, dex::raw(dex::Opcode::kReturnVoid)}),
      .relocations = arena.list({callee})};
  const dex::Method constructor{.id = symbols.method(supplied.type, "<init>", supplied.constructor),
                                .access = supplied.constructor_access | dex::kAccConstructor,
                                .code = arena.make(code)};
  return arena.make(dex::Class{.type = symbols.type(supplied.type),
                               .superclass = symbols.type(supplied.superclass),
                               .access = supplied.access | dex::kAccPublic | dex::kAccSynthetic,
                               .methods = arena.list({constructor}),
                               .origin = "built-in classes"});
}

struct InstanceBridge {
  dex::MethodId method;
  bool is_in_interface;
};
/// By the static bridge that each stands in for.
using InstanceBridges = std::unordered_map<dex::MethodId, InstanceBridge>;

bool is_redirected(const InstanceBridges& bridges, const dex::Code& code,
                   const dex::Relocation& place) {
  if (place.kind != dex::IndexKind::kMethod || !bridges.contains(dex::MethodId{place.id})) {
    return false;
  }
  const auto opcode = static_cast<dex::Opcode>(code.instructions[place.position - 1] & 0xff);
  return opcode == dex::Opcode::kInvokeStatic || opcode == dex::Opcode::kInvokeStaticRange;
}

/// Only the opcode and the method change: the object is the first argument of both calls.
const dex::Code* redirected(const InstanceBridges& bridges, const dex::Code& code, Arena& arena) {
  using dex::Opcode;
  const std::span<uint16_t> instructions = arena.copy(code.instructions);
  const std::span<dex::Relocation> relocations = arena.copy(code.relocations);
  for (dex::Relocation& place : relocations) {
    if (!is_redirected(bridges, code, place)) continue;
    const InstanceBridge& bridge = bridges.at(dex::MethodId{place.id});
    uint16_t& unit = instructions[place.position - 1];
    Opcode opcode = bridge.is_in_interface ? Opcode::kInvokeInterface : Opcode::kInvokeVirtual;
    if (static_cast<Opcode>(unit & 0xff) == Opcode::kInvokeStaticRange) {
      opcode = bridge.is_in_interface ? Opcode::kInvokeInterfaceRange : Opcode::kInvokeVirtualRange;
    }
    unit = (unit & 0xff00) | dex::raw(opcode);
    place.id = raw(bridge.method);
  }
  dex::Code* copy = arena.make(code);
  copy->instructions = instructions;
  copy->relocations = relocations;
  return copy;
}

void redirect_calls(const InstanceBridges& bridges, ProgramClass& item, Arena& arena) {
  const auto has_call = [&](const dex::Method& method) {
    return method.code != nullptr &&
           std::ranges::any_of(method.code->relocations, [&](const dex::Relocation& place) {
             return is_redirected(bridges, *method.code, place);
           });
  };
  if (std::ranges::none_of(item.cls->methods, has_call)) return;
  const std::span<dex::Method> methods = arena.copy(item.cls->methods);
  for (dex::Method& method : methods) {
    if (has_call(method)) method.code = redirected(bridges, *method.code, arena);
  }
  dex::Class* cls = arena.make(*item.cls);
  cls->methods = methods;
  item.cls = cls;
}

bool has_dex_input(const Compilation& compilation) {
  return !std::ranges::all_of(compilation.classes, &ProgramClass::compiled);
}

bool extends(const ProgramClass& item, dex::TypeId type) { return item.cls->superclass == type; }

/// Makes `supplied` a global class of each compiled class that names it. Our own desugaring asks
/// neither for MatchException, nor for the superclass of a record that an earlier tool desugared.
void add_as_global(Compilation& compilation, const dex::Class& supplied) {
  const std::string_view name = dex::internal_name(compilation.symbols[supplied.type]);
  const std::vector<ClassFile>& files = compilation.class_files;
  std::vector<uint8_t> names_it(files.size());
  compilation.for_each("Search files", files.size(), [&](size_t i, const auto&) {
    names_it[i] =
        as_text(ClassContent(files[i]).bytes()).find(name) != std::string_view::npos ? 1 : 0;
  });
  for (size_t i = 0; i < files.size(); ++i) {
    if (names_it[i] != 0) compilation.classes.push_back({&supplied, files[i].type, Role::kGlobal});
  }
}

/// Other global classes, which only D8 can make, may have been left out with this one.
void warn_of_missing_globals(Compilation& compilation, dex::TypeId base) {
  const auto record = std::ranges::find_if(compilation.classes, [&](const ProgramClass& item) {
    return !item.compiled && extends(item, base);
  });
  if (record == compilation.classes.end()) return;
  const dex::Symbols& symbols = compilation.symbols;
  compilation.diagnostics.warn(
      Diagnostics::kMissingGlobals,
      fmt::format("{}: class {} needs {}, which no input has, so it is added. To be sure of all "
                  "global classes, pass the --globals-output of its build as --globals",
                  record->cls->origin, symbols.describe(record->cls->type),
                  symbols.describe(base)));
}

}  // namespace

bool unite_helpers(Compilation& compilation, ProgramClass& kept, const ProgramClass& other) {
  const dex::Symbols& symbols = compilation.symbols;
  if (try_to_join_companions(compilation, kept, *other.cls)) {
    kept.compiled |= other.compiled;
    return true;
  }
  const auto yields_to = [&](const ProgramClass& a, const ProgramClass& b) {
    return is_stand_in(symbols, a) && !is_synthetic(*b.cls);
  };
  if (!(is_repeatable(symbols, kept) && is_repeatable(symbols, other)) && !yields_to(kept, other) &&
      !yields_to(other, kept)) {
    return false;
  }
  // Later versions of D8's global classes only add members, so the fuller one serves all callers.
  const auto rank = [](const ProgramClass& item) {
    return std::tuple(!is_synthetic(*item.cls), item.cls->methods.size() + item.cls->fields.size(),
                      item.role != Role::kGlobal);
  };
  if (rank(other) > rank(kept)) kept = other;
  return true;
}

std::vector<const dex::Class*> suppliable_classes(Compilation& compilation) {
  std::vector<const dex::Class*> classes;
  for (const SuppliedClass& supplied : kSuppliedClasses)
    classes.push_back(make_class(compilation, supplied));
  return classes;
}

void supply_missing_classes(Compilation& compilation) {
  if (compilation.shrunk) return;
  if (!compilation.options.desugar && !has_dex_input(compilation)) return;
  dex::Symbols& symbols = compilation.symbols;
  for (const SuppliedClass& supplied : kSuppliedClasses) {
    // Only an input, or desugaring, can have brought the name.
    const dex::TypeId type{raw(symbols.find_string(supplied.type))};
    const auto defines = [&](const ProgramClass& item) { return item.cls->type == type; };
    if (type == dex::TypeId::kNone || std::ranges::any_of(compilation.classes, defines)) continue;
    if (!compilation.options.intermediate) {
      warn_of_missing_globals(compilation, type);
      compilation.classes.push_back({make_class(compilation, supplied), type, Role::kShared});
    } else if (compilation.options.globals_output) {
      add_as_global(compilation, *make_class(compilation, supplied));
    }
  }
}

void call_instance_bridges(Compilation& compilation) {
  if (compilation.options.intermediate || !has_dex_input(compilation)) return;
  constexpr size_t kClassesPerTask = 256;
  std::vector<ProgramClass>& classes = compilation.classes;
  std::vector<InstanceBridges> by_task((classes.size() / kClassesPerTask) + 1);
  compilation.crew().for_each_run(
      "Find bridges", classes.size(), kClassesPerTask, [&](Crew::Run run) {
        for (size_t i = run.begin; i < run.end; ++i) {
          const dex::Class& cls = *classes[i].cls;
          for (const dex::Method& method : cls.methods) {
            const dex::MethodId replaced =
                desugar::static_nest_bridge_of(compilation.symbols, method);
            if (replaced == dex::MethodId::kNone) continue;
            by_task[run.begin / kClassesPerTask][replaced] = {
                method.id, (cls.access & dex::kAccInterface) != 0};
          }
        }
      });
  InstanceBridges bridges;
  for (const InstanceBridges& found : by_task) {
    for (const auto& [replaced, bridge] : found) bridges[replaced] = bridge;
  }
  if (bridges.empty()) return;
  compilation.for_each("Redirect calls", by_task.size(), [&](size_t task, const auto& worker) {
    const size_t end = std::min(classes.size(), (task + 1) * kClassesPerTask);
    for (size_t i = task * kClassesPerTask; i < end; ++i)
      redirect_calls(bridges, classes[i], worker.arena);
  });
}

}  // namespace dexlab::compiler
