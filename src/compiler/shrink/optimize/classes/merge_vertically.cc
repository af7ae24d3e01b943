#include <map>

#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/classes/mergeable.h"
#include "compiler/shrink/optimize/classes/passes.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Method;
using dex::MethodId;
using dex::Opcode;
using dex::TypeId;

struct Pair {
  ClassFacts* upper;
  ClassFacts* lower;
};

class Merger {
 public:
  explicit Merger(World& world)
      : world_(world),
        program_(world.program),
        symbols_(world.symbols),
        changes_(world),
        mergeability_(find_mergeability(world, Pass::kMergeVertically)) {}

  void run() {
    choose_pairs();
    refuse_what_code_forbids();
    refuse_clashes();
    std::erase_if(pairs_, [&](const Pair& pair) {
      return changes_.classes.get(pair.upper->own->type()) == TypeId::kNone;
    });
    if (pairs_.empty()) return;
    changes_.changes_classes = true;
    for (const Pair& pair : pairs_) plan_members(pair);
    changes_.apply([&](const MethodFacts& each, ir::Function& function) { edit(each, function); });
    for (const Pair& pair : pairs_) move_members(pair);
  }

 private:
  const Mergeability& mergeability_of(const ClassFacts& cls) const {
    return mergeability_[&cls - world_.classes.data()];
  }
  void refuse(TypeId upper) {
    if (changes_.classes.get(upper) != TypeId::kNone) changes_.classes[upper] = TypeId::kNone;
  }

  void choose_pairs() {
    IdTable<TypeId, uint32_t> counts;
    IdTable<TypeId, ClassFacts*> children;
    for (ClassFacts& each : world_.classes) {
      const auto add = [&](TypeId parent) {
        ++counts[parent];
        children[parent] = &each;
      };
      add(each.own->cls->superclass);
      std::ranges::for_each(each.own->cls->interfaces, add);
    }
    // A class can take in its superclass and one interface at once.
    constexpr uint8_t kByClass = 1;
    constexpr uint8_t kByInterface = 2;
    IdTable<TypeId, uint8_t> is_taken;
    for (ClassFacts& upper : world_.classes) {
      const TypeId type = upper.own->type();
      if (counts.get(type) != 1 || is_taken.get(type) != 0) continue;
      ClassFacts& lower = *children.get(type);
      const uint8_t way = upper.own->cls->is_interface() ? kByInterface : kByClass;
      if ((is_taken.get(lower.own->type()) & way) != 0 || !can_merge(upper, lower)) continue;
      is_taken[type] = kByClass | kByInterface;
      is_taken[lower.own->type()] |= way;
      changes_.classes[type] = lower.own->type();
      pairs_.push_back({&upper, &lower});
    }
  }

  static bool has_own_initialiser(const ClassFacts& cls) {
    return !cls.initialisers.empty() && cls.initialisers[0]->holder == cls.own;
  }

  /// When an interface is initialised depends on its place among the supertypes, and on whether it
  /// has default methods. Merging changes both.
  bool moves_initialiser_of_interface(const ClassFacts& lower) const {
    int count = 0;
    bool is_of_interface = false;
    for (const TypeId type : lower.own->supertypes) {
      if (world_[type] == nullptr || !has_own_initialiser(*world_[type])) continue;
      ++count;
      is_of_interface |= world_[type]->own->cls->is_interface();
    }
    return is_of_interface &&
           (count > 1 || (lower.own->cls->is_interface() && has_own_initialiser(lower)));
  }

  bool can_merge(const ClassFacts& upper, const ClassFacts& lower) const {
    const Class& above = *upper.own->cls;
    const Class& below = *lower.own->cls;
    if (!mergeability_of(upper).can_go || lower.is_exposed || !lower.is_portable ||
        below.is(dex::kAccEnum) || below.signature != dex::StringId::kNone ||
        world_.trace.facts.holds(Fact::Kind::kInstances, above.type)) {
      return false;
    }
    const bool is_near = program_.hierarchy().in_same_package(above.type, below.type);
    if ((!is_near && mergeability_of(upper).needs_package) ||
        (!below.is(dex::kAccPublic) && above.is(dex::kAccPublic)))
      return false;

    // Initialising either class will now do the work of both.
    const auto is_static = [](const auto& member) { return member.is(dex::kAccStatic); };
    const bool has_statics = std::ranges::any_of(above.fields, is_static) ||
                             std::ranges::any_of(above.methods, is_static);
    if (has_own_initialiser(upper) && (above.is_interface() || has_own_initialiser(lower)))
      return false;
    if ((has_statics && world_.needs_initialising(below.type, above.type, 0)) ||
        moves_initialiser_of_interface(lower))
      return false;
    return std::ranges::all_of(above.methods, [&](const Method& method) {
      if (!is_overridable(method) || world_[method.id]->code == nullptr) return true;
      return !above.is_interface() && overrider_of(method, lower) == nullptr;
    });
  }

  bool is_overridable(const Method& method) const {
    return program::is_virtual(method) && symbols_[method.id].name != symbols_.common().init;
  }

  /// What the lower class has in the place of a method of the upper one.
  const Method* overrider_of(const Method& method, const ClassFacts& lower) const {
    const program::FoundMethod found = program_.resolver().find_in_superclasses(
        lower.own->type(), program::signature_of(symbols_[method.id]));
    return found.member == &method ? nullptr : found.member;
  }

  void refuse_what_code_forbids() {
    IdTable<TypeId, uint8_t> is_tested_as_array;
    for (const MethodFacts& each : world_.methods) {
      for (const Reference& use :
           each.code == nullptr ? std::span<const Reference>() : each.code->references) {
        // Within one class, the call would go to the subclasses' overrides.
        if (use.kind == Reference::Kind::kSuperCall &&
            changes_.classes.get(symbols_[use.method()].holder) == each.holder->type())
          refuse(symbols_[use.method()].holder);
        // An array of the upper class is no array of the lower one.
        if ((use.kind == Reference::Kind::kTest || use.kind == Reference::Kind::kCast) &&
            symbols_[use.type()][0] == '[') {
          is_tested_as_array[world_.trace.class_of(use.type())] = 1;
        }
      }
    }
    for (const Pair& pair : pairs_) {
      if (is_tested_as_array.get(pair.lower->own->type()) != 0) refuse(pair.upper->own->type());
    }
    refuse_loose_interfaces();
  }

  /// ART's verifier lets any object pass for an interface, but would not for the class.
  void refuse_loose_interfaces() {
    const auto is_merged_interface = [&](TypeId type) {
      return changes_.classes.get(type) != TypeId::kNone && world_[type]->own->cls->is_interface();
    };
    const auto takes_one = [&](MethodId id) {
      bool is_found = is_merged_interface(symbols_[id].holder);
      for_each_class_in(world_, symbols_[id].proto,
                        [&](TypeId type) { is_found |= is_merged_interface(type); });
      return is_found;
    };
    std::vector<std::vector<TypeId>> loose(world_.methods.size());
    world_.edit_code(
        "Check interfaces",
        [&](const MethodFacts& each) {
          return takes_one(each.id()) ||
                 std::ranges::any_of(each.code->references, [&](const Reference& use) {
                   return use.is_call()
                              ? takes_one(use.method())
                              : use.is_field() && is_merged_interface(symbols_[use.field()].type);
                 });
        },
        [&](MethodFacts& each, ir::Function& function, Arena&) {
          const auto demand = [&](ValueId value, TypeId type) {
            if (is_merged_interface(type) && !is_surely_of(function, value, type))
              loose[&each - world_.methods.data()].push_back(type);
          };
          for (const ir::Instruction& in : function.values) {
            if (in.is(Opcode::kReturnObject)) demand(in.operands[0], function.return_type());
            if (is_field_write(in)) demand(in.operands[0], symbols_[field_of(in)].type);
            if (!is_call(in)) continue;
            const std::span<const TypeId> types =
                symbols_.parameters(symbols_[method_of(in)].proto);
            if (!in.is(Opcode::kInvokeStatic))
              demand(in.operands[0], symbols_[method_of(in)].holder);
            for (size_t i = 0; i < types.size(); ++i)
              demand(in.operands.last(types.size())[i], types[i]);
          }
          return false;
        });
    for (const std::vector<TypeId>& types : loose)
      std::ranges::for_each(types, [&](TypeId type) { refuse(type); });
  }

  bool is_surely_of(const ir::Function& function, ValueId value, TypeId type) const {
    constexpr size_t kMostSources = 64;
    std::vector<ValueId> sources = {value};
    for (size_t i = 0; i < sources.size() && i < kMostSources; ++i) {
      if (function[sources[i]].op != ir::Op::kPhi) {
        const TypeId declared = declared_type(function, sources[i]);
        if (declared != TypeId::kNone && !world_.is_subtype(declared, type)) return false;
        continue;
      }
      for (const ValueId operand : function[sources[i]].operands) {
        if (std::ranges::count(sources, operand) == 0) sources.push_back(operand);
      }
    }
    return sources.size() <= kMostSources;
  }

  /// Two members whose descriptors differ only in the merged classes would become one.
  void refuse_clashes() {
    std::map<std::pair<uint64_t, TypeId>, dex::ProtoId> signatures;
    std::vector<dex::ProtoId> clashing;
    IdTable<TypeId, uint8_t> is_involved;
    for (const Pair& pair : pairs_)
      is_involved[pair.upper->own->type()] = is_involved[pair.lower->own->type()] = 1;
    for (const MethodFacts& each : world_.methods) {
      const dex::MethodRef& ref = symbols_[each.id()];
      bool is_affected = false;
      for_each_class_in(world_, ref.proto,
                        [&](TypeId type) { is_affected |= is_involved.get(type) != 0; });
      if (!is_affected) continue;
      const dex::MethodRef& now = symbols_[changes_.rewritten(each.id())];
      const TypeId scope = ref.name == symbols_.common().init ? now.holder : TypeId::kNone;
      const dex::ProtoId other =
          signatures.try_emplace({program::signature_of(now), scope}, ref.proto).first->second;
      if (other != ref.proto) clashing.insert(clashing.end(), {other, ref.proto});
    }
    for (const dex::ProtoId proto : clashing)
      for_each_class_in(world_, proto, [&](TypeId type) { refuse(type); });
    std::map<std::pair<TypeId, dex::StringId>, TypeId> fields;
    for (const FieldFacts& each : world_.fields) {
      const dex::FieldRef& field = symbols_[each.field->id];
      const TypeId cls = world_.trace.class_of(field.type);
      if (is_involved.get(cls) == 0) continue;
      const auto [other, is_new] = fields.try_emplace({field.holder, field.name}, cls);
      if (!is_new)
        std::ranges::for_each(std::array{cls, other->second}, [&](TypeId type) { refuse(type); });
    }
  }

  /// Whether the lower class has a member of this name that is not the upper one's.
  bool has_name(const Pair& pair, dex::StringId name) const {
    const auto is_named = [&](const auto& member) { return symbols_[member.id].name == name; };
    return std::ranges::any_of(pair.lower->own->supertypes, [&](TypeId type) {
      const classfile::Definition cls = program_.find(type, classfile::Detail::kMembers);
      return type != pair.upper->own->type() &&
             (!cls || std::ranges::any_of(cls->fields, is_named) ||
              std::ranges::any_of(cls->methods, is_named));
    });
  }

  void plan_members(const Pair& pair) {
    const Class& above = *pair.upper->own->cls;
    for (const classfile::Field& field : above.fields) {
      const dex::FieldRef& ref = symbols_[field.id];
      if (has_name(pair, ref.name))
        changes_.fields[field.id] =
            symbols_.field({ref.holder, program_.fresh_name(ref.name), ref.type});
    }
    std::vector<MethodId> constructors;
    for (const Method& method : pair.lower->own->cls->methods)
      constructors.push_back(changes_.rewritten(method.id));
    for (const Method& method : above.methods) {
      if (symbols_[method.id].name == symbols_.common().init)
        constructors.push_back(changes_.rewritten(method.id));
    }
    for (Method& method : above.methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      if (is_overridable(method)) {
        const bool is_inherited = above.is_interface() && has_default_for(*pair.lower, ref);
        changes_.is_dropped[method.id] =
            overrider_of(method, *pair.lower) != nullptr || is_inherited ? 1 : 0;
      } else if (!symbols_[ref.name].starts_with('<')) {
        if (has_name(pair, ref.name))
          changes_.methods[method.id] =
              symbols_.method({ref.holder, program_.fresh_name(ref.name), ref.proto});
      } else if (std::ranges::count(constructors, changes_.rewritten(method.id)) > 1) {
        MethodId id = changes_.rewritten(method.id);
        for (; std::ranges::count(constructors, id) != 0; id = with_int_parameter(id, symbols_))
          ++added_parameters_[method.id];
        constructors.push_back(changes_.methods[method.id] = id);
        method.signature = dex::StringId::kNone;
        method.parameters = {};
      }
    }
  }

  /// An abstract method of the class would hide a default method of another interface.
  bool has_default_for(const ClassFacts& lower, const dex::MethodRef& ref) const {
    const auto candidates = program_.resolver().maximally_specific_methods(
        lower.own->type(), program::signature_of(ref));
    return std::ranges::any_of(candidates.methods,
                               [](const auto& method) { return !method->is(dex::kAccAbstract); });
  }

  void edit(const MethodFacts& each, ir::Function& function) const {
    for (int i = 0; i < added_parameters_.get(each.id()); ++i) add_int_parameter(function);
    const ValueId count = function.values.size();
    for (ValueId id = 0; id < count; ++id) {
      if (!is_call(function[id])) continue;
      for (int i = 0; i < added_parameters_.get(method_of(function[id])); ++i)
        add_int_argument(function, id, 0);
      const ClassFacts* lower =
          world_[changes_.classes.get(symbols_[method_of(function[id])].holder)];
      if (lower != nullptr && !lower->own->cls->is_interface() &&
          function[id].is(Opcode::kInvokeInterface)) {
        function[id].opcode = Opcode::kInvokeVirtual;
      }
    }
  }

  /// The symbols have been rewritten, so the lower class now names itself as a supertype.
  void move_members(const Pair& pair) {
    const Class& above = *pair.upper->own->cls;
    Class& below = *pair.lower->own->cls;
    Arena& arena = program_.arena();
    if (!above.is_interface()) below.superclass = above.superclass;
    below.interfaces = ArenaVector(arena.copy(below.interfaces));
    below.interfaces.erase_if([&](TypeId type) { return type == below.type; });
    for (const TypeId type : above.interfaces) {
      if (std::ranges::count(below.interfaces, type) == 0) below.interfaces.push_back(arena, type);
    }
    for (const classfile::Field& field : above.fields) below.fields.push_back(arena, field);
    for (Method method : above.methods) {
      if (method.is(dex::kAccAbstract) && !below.is(dex::kAccAbstract | dex::kAccInterface))
        give_throwing_body(method, symbols_, arena);
      below.methods.push_back(arena, method);
    }
    pair.upper->is_merged_away = true;
  }

  World& world_;
  Program& program_;
  dex::Symbols& symbols_;
  Changes changes_;
  const std::vector<Mergeability> mergeability_;
  std::vector<Pair> pairs_;
  /// For the constructors that need them to differ from those of the lower class.
  IdTable<MethodId, int> added_parameters_;
};

}  // namespace

void merge_vertically(World& world) { Merger(world).run(); }

}  // namespace dexlab::shrink
