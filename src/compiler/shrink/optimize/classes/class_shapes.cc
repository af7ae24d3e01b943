#include "compiler/shrink/optimize/classes/class_shapes.h"

#include <fmt/core.h>

#include <map>

#include "compiler/ir/uses.h"
#include "compiler/shrink/optimize/classes/mergeable.h"
#include "compiler/shrink/optimize/methods/edits.h"
#include "formats/dex/model/method_descriptors.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using dex::Opcode;
using dex::TypeId;
using ir::Instruction;
using ir::Op;

/// Each call of a merged method goes through a switch over its group.
constexpr size_t kLargestGroup = 30;
constexpr size_t kMostParameters = 64;

class ShapeFinder {
 public:
  ShapeFinder(World& world, bool renames)
      : world_(world),
        symbols_(world.symbols),
        renames_(renames),
        mergeability_(find_mergeability(world, Pass::kMergeHorizontally)) {}

  std::vector<std::vector<ClassShape>> run() {
    find_classes_told_apart();
    find_class_queries();
    // Classes with the same types of fields come together, which spares casts.
    std::map<std::string, std::multimap<std::string, ClassShape>> kinds;
    for (ClassFacts& each : world_.classes) {
      ClassShape shape{&each};
      key_.clear();
      if (!can_merge(each) || !describe(shape)) continue;
      std::string types;
      for (const classfile::Field* field : shape.fields)
        types += symbols_[symbols_[field->id].type];
      kinds[key_].emplace(types, std::move(shape));
    }
    std::vector<std::vector<ClassShape>> groups;
    for (auto& [key, shapes] : kinds) {
      groups.emplace_back();
      for (auto& [types, shape] : shapes) {
        if (groups.back().size() == kLargestGroup) groups.emplace_back();
        groups.back().push_back(std::move(shape));
      }
    }
    std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
    return groups;
  }

 private:
  /// By tests and casts, or by the descriptors of methods, which would clash.
  void find_classes_told_apart() {
    const auto tell = [&](TypeId type) {
      is_told_apart_[world_.trace.class_of(symbols_[type].empty() ? symbols_.common().object
                                                                  : type)] = 1;
    };
    for (const MethodFacts& each : world_.methods) {
      for_each_class_in(world_, symbols_[each.id()].proto, tell);
      for (const Reference& use :
           each.code == nullptr ? std::span<const Reference>() : each.code->references) {
        if (use.is_type() && use.kind != Reference::Kind::kNew) tell(use.type());
      }
    }
    for (const FieldFacts& each : world_.fields) tell(symbols_[each.field->id].type);
  }

  /// The class of an object tells merged classes apart no longer.
  void find_class_queries() {
    const auto is_query = [&](const Reference& use) {
      return use.is_call() && use.uses_result &&
             symbols_[symbols_[use.method()].name] == "getClass";
    };
    std::vector<std::vector<TypeId>> queried(world_.methods.size());
    world_.edit_code(
        "Find class queries",
        [&](const MethodFacts& each) {
          return std::ranges::any_of(each.code->references, is_query);
        },
        [&](MethodFacts& each, ir::Function& function, Arena&) {
          const ir::Uses uses(function);
          for (ValueId id = 0; id < function.values.size(); ++id) {
            if (!is_call(function[id]) || !is_query(reference_of_call(function[id])) ||
                function[id].operands.empty())
              continue;
            if (std::ranges::all_of(uses[id], [&](ValueId user) {
                  return is_harmless(function, function[user], id);
                }))
              continue;
            queried[&each - world_.methods.data()].push_back(
                declared_type(function, function[id].operands[0]));
          }
          return false;
        });
    for (const std::vector<TypeId>& types : queried) {
      for (const TypeId type : types) is_queried_[type] = 1;
    }
  }

  /// Asking for a name that is made up anyway, or comparing with a class that is known better.
  bool is_harmless(const ir::Function& function, const Instruction& user, ValueId query) const {
    if (is_call(user)) {
      const std::string_view name = symbols_[symbols_[method_of(user)].name];
      return name == "getClassLoader" ||
             (renames_ && (name == "getName" || name == "getSimpleName" || name == "append"));
    }
    if (user.op != Op::kIf || user.operands.size() != 2) return false;
    const Instruction& other = function[user.operands[user.operands[0] == query ? 1 : 0]];
    return other.is(Opcode::kConstClass) ||
           (declared_type(function, function[query].operands[0]) == symbols_.common().object &&
            other.is(Opcode::kInvokeVirtual) &&
            symbols_[symbols_[method_of(other)].name] == "getClass" &&
            declared_type(function, other.operands[0]) != symbols_.common().object);
  }

  bool is_nameless(const ProgramClass& own) const {
    return own.is_synthesized ||
           world_.program.inputs().find(own.type(), classfile::Detail::kMembers)->enclosing_class !=
               TypeId::kNone;
  }

  bool can_merge(const ClassFacts& facts) const {
    const Class& cls = *facts.own->cls;
    if (!mergeability_[&facts - world_.classes.data()].can_go || cls.is_interface() ||
        facts.subtypes.size() != 1 || is_told_apart_.get(cls.type) != 0 ||
        (!facts.initialisers.empty() && facts.initialisers[0]->holder == facts.own)) {
      return false;
    }
    if (!facts.may_have_instances) return true;
    if (facts.own->is_synthesized) return true;
    // The language promises nothing about the classes of lambdas. Those of other objects may be
    // keys.
    return renames_ && std::ranges::none_of(facts.own->supertypes, [&](TypeId type) {
             return symbols_[type] == "Ljava/lang/Throwable;" ||
                    (is_queried_.get(type) != 0 &&
                     (type != symbols_.common().object || !is_nameless(*facts.own)));
           });
  }

  /// A field of a public class can be widened to Object, and cast where it is read.
  std::string_view kind_of_type(TypeId type) const {
    const classfile::Definition cls = world_.program.find(type, classfile::Detail::kHeader);
    const bool is_there = world_[type] != nullptr
                              ? world_[type]->is_portable
                              : cls && !world_.program.host().is_newer(Item::of(type));
    return is_there && cls->is(dex::kAccPublic) ? "L" : symbols_[type];
  }

  /// Fills the shape, and makes `key_` the same for the classes that can be merged.
  bool describe(ClassShape& shape) {
    const Class& cls = *shape.facts->own->cls;
    key_ = fmt::format("{} {} ", shape.facts->may_have_instances, symbols_[cls.superclass]);
    std::vector<std::string_view> interfaces;
    for (const TypeId type : cls.interfaces) interfaces.push_back(symbols_[type]);
    std::ranges::sort(interfaces);
    for (const std::string_view name : interfaces) key_ += name;
    if (mergeability_[shape.facts - world_.classes.data()].needs_package)
      key_.append(" in ").append(dex::package_of(symbols_[cls.type]));

    for (const classfile::Method& method : cls.methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      if (method.is(dex::kAccStatic)) continue;
      if (!shape.facts->may_have_instances || method.is(dex::kAccAbstract)) return false;
      if (ref.name == symbols_.common().init) {
        if (std::exchange(shape.constructor, world_[method.id]) != nullptr) return false;
      } else if (world_.is_declared_nearby(cls.type, program::signature_of(ref))) {
        if (!method.is(dex::kAccPublic)) return false;
        shape.overrides.push_back(&method);
      }
    }
    const auto text_of = [&](const classfile::Method* method) {
      return std::string(symbols_[symbols_[method->id].name]) +
             dex::descriptor_of(symbols_, symbols_[method->id].proto);
    };
    std::ranges::sort(shape.overrides, {}, text_of);
    for (const classfile::Method* method : shape.overrides) key_ += " " + text_of(method);
    if (shape.facts->may_have_instances &&
        (shape.constructor == nullptr || !describe_constructor(shape)))
      return false;
    for (const classfile::Field& field : cls.fields) {
      if (!field.is(dex::kAccStatic) && std::ranges::count(shape.fields, &field) == 0)
        shape.fields.push_back(&field);
    }
    for (const classfile::Field* field : shape.fields) {
      key_ += fmt::format(" {}{}", field->access & (dex::kAccFinal | dex::kAccVolatile),
                          kind_of_type(symbols_[field->id].type));
    }
    return shape.facts->may_have_instances || shape.fields.empty();
  }

  /// One constructor serves the group, so no stack trace may need to know whose it was.
  bool describe_constructor(ClassShape& shape) {
    const MethodFacts& constructor = *shape.constructor;
    if (constructor.code == nullptr || constructor.is_open) return false;
    ir::Function& function = world_.program.function_of(0);
    constructor.code->load(*constructor.method, function);
    const std::span<const TypeId> types = symbols_.parameters(symbols_[constructor.id()].proto);
    const bool has_lines = std::ranges::any_of(function.positions, [](const auto& each) {
      return each.caller == ir::kNone && each.line != ir::kNone;
    });
    if (function.order.size() != 1 || types.size() > kMostParameters ||
        (has_lines && constructor.code->summary.effect == Effect::kAny))
      return false;
    const ir::Uses uses(function);
    shape.parameter_fields.assign(types.size(), -1);
    for (const Instruction& in : function.values) {
      if (in.op == Op::kParameter) continue;
      key_ += fmt::format(" {}.{}", dex::raw(in.op), dex::raw(in.opcode));
      for (const ValueId operand : in.operands) key_ += fmt::format(",{}", operand);
      const FieldFacts* field = is_field_write(in) && !is_static_access(in) && in.operands[1] == 0
                                    ? world_[field_of(in)]
                                    : nullptr;
      if (in.op == Op::kConstant) {
        key_ += fmt::format("={}.{}", dex::raw(in.kind), in.literal);
      } else if (in.is(Opcode::kInvokeDirect) && in.operands[0] == 0) {
        key_ += symbols_.describe(method_of(in));
      } else if (field != nullptr && symbols_[field_of(in)].holder != constructor.holder->type()) {
        key_.append(symbols_[symbols_[field_of(in)].holder])
            .append(symbols_[symbols_[field_of(in)].name]);
      } else if (field != nullptr && std::ranges::count(shape.fields, field->field) == 0) {
        const ValueId stored = in.operands[0];
        if (stored != 0 && stored <= types.size() && uses[stored].size() == 1)
          shape.parameter_fields[stored - 1] = std::ssize(shape.fields);
        shape.fields.push_back(field->field);
      } else if (!in.is(Opcode::kReturnVoid)) {
        return false;
      }
    }
    for (size_t i = 0; i < types.size(); ++i)
      key_.append(" ").append(shape.parameter_fields[i] >= 0 ? "field" : symbols_[types[i]]);
    return true;
  }

  World& world_;
  dex::Symbols& symbols_;
  const bool renames_;
  const std::vector<Mergeability> mergeability_;
  IdTable<TypeId, uint8_t> is_told_apart_;
  IdTable<TypeId, uint8_t> is_queried_;
  std::string key_;
};

}  // namespace

std::vector<std::vector<ClassShape>> find_groups(World& world, bool renames) {
  return ShapeFinder(world, renames).run();
}

}  // namespace dexlab::shrink
