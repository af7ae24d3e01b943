#include "compiler/shrink/optimize/classes/class_shapes.h"

#include <fmt/core.h>

#include "compiler/ir/uses.h"
#include "compiler/shrink/optimize/classes/distinct_classes.h"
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

constexpr size_t kMostParameters = 64;
/// In code units. Using one class of a group will run the initialisers of all.
constexpr uint32_t kLargestInitialiser = 32;
constexpr int kDeepestCalls = 3;

class ShapeFinder {
 public:
  explicit ShapeFinder(World& world) : world_(world), symbols_(world.symbols) {}

  std::vector<ClassShape> run(bool renames) {
    const std::vector<Mergeability> mergeability =
        find_mergeability(world_, Pass::kMergeHorizontally);
    const std::vector<bool> is_distinct = find_distinct_classes(world_, renames);
    std::vector<ClassShape> shapes;
    for (size_t i = 0; i < world_.classes.size(); ++i) {
      ClassShape shape{&world_.classes[i]};
      if (!mergeability[i].can_go || is_distinct[i] || shape.facts->subtypes.size() != 1 ||
          shape.facts->own->cls->is_interface() || !add_methods(shape) || !add_fields(shape))
        continue;
      shape.family = family_of(shape, mergeability[i].needs_package);
      shapes.push_back(std::move(shape));
    }
    return shapes;
  }

 private:
  /// A class without an initialiser never gains one, which stays_within() counts on.
  std::string family_of(const ClassShape& shape, bool needs_package) const {
    const Class& cls = *shape.facts->own->cls;
    std::string family = fmt::format("{} {} {} ", shape.facts->may_have_instances,
                                     shape.initialiser != nullptr, symbols_[cls.superclass]);
    std::vector<std::string_view> interfaces;
    for (const TypeId type : cls.interfaces) interfaces.push_back(symbols_[type]);
    // Their order is that of their initialisers.
    if (shape.facts->initialisers.size() < 2) std::ranges::sort(interfaces);
    for (const std::string_view name : interfaces) family += name;
    if (needs_package || !cls.is(dex::kAccPublic))
      family.append(" in ").append(dex::package_of(symbols_[cls.type]));
    return family;
  }

  /// Whether code starts no other class's initialiser. Merged classes could otherwise come to wait
  /// for each other, in two threads.
  bool stays_within(const MethodFacts& method, const ClassFacts& cls, int depth) const {
    const auto starts_other = [&](TypeId type) {
      return world_[type] != nullptr && world_[type] != &cls && !world_[type]->initialisers.empty();
    };
    return method.code != nullptr && depth <= kDeepestCalls &&
           std::ranges::all_of(method.code->references, [&](const Reference& each) {
             if (each.kind == Reference::Kind::kNew) return !starts_other(each.type());
             const MethodFacts* callee =
                 each.is_call() ? world_.target_of(each, method.holder->type()) : nullptr;
             return callee == nullptr || (stays_within(*callee, cls, depth + 1) &&
                                          !(callee->method->is(dex::kAccStatic) &&
                                            starts_other(callee->holder->type())));
           });
  }

  bool add_methods(ClassShape& shape) const {
    const Class& cls = *shape.facts->own->cls;
    for (const classfile::Method& method : cls.methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      const MethodFacts& facts = *world_[method.id];
      if (ref.name == symbols_.common().clinit) {
        if (facts.code == nullptr || !facts.code->summary.is_quiet ||
            facts.code->size > kLargestInitialiser || !stays_within(facts, *shape.facts, 0))
          return false;
        shape.initialiser = &facts;
      }
      if (method.is(dex::kAccStatic)) continue;
      if (!shape.facts->may_have_instances || method.is(dex::kAccAbstract)) return false;
      if (ref.name == symbols_.common().init) {
        if (facts.code == nullptr || facts.is_open || facts.code->summary.has_handlers ||
            symbols_.parameters(ref.proto).size() > kMostParameters)
          return false;
        shape.constructors.push_back(&facts);
      } else if (world_.is_declared_nearby(cls.type, program::signature_of(ref))) {
        if (!method.is(dex::kAccPublic)) return false;
        shape.overrides[std::string(symbols_[ref.name]) + dex::descriptor_of(symbols_, ref.proto)] =
            &facts;
      }
    }
    return shape.facts->may_have_instances == !shape.constructors.empty();
  }

  /// A field of a public class can be widened to Object, and cast where it is read.
  std::string_view kind_of_type(TypeId type) const {
    const classfile::Definition cls = world_.program.find(type, classfile::Detail::kHeader);
    const bool is_there = world_[type] != nullptr
                              ? world_[type]->is_portable
                              : cls && !world_.program.host().is_newer(Item::of(type));
    return is_there && cls->is(dex::kAccPublic) ? "L" : symbols_[type];
  }

  std::string slot_of(const classfile::Field& field, ClassShape& shape) const {
    const std::string kind =
        fmt::format("{}{}#", field.access & (dex::kAccFinal | dex::kAccVolatile),
                    kind_of_type(symbols_[field.id].type));
    for (int number = 0;; ++number) {
      const auto [slot, is_new] = shape.fields.try_emplace(kind + std::to_string(number), &field);
      if (slot->second == &field) return slot->first;
    }
  }

  /// The slots go first to the fields that the constructor sets, in its order.
  bool add_fields(ClassShape& shape) const {
    if (shape.constructors.size() == 1 && !describe_constructor(shape)) shape.construction.clear();
    for (const classfile::Field& field : shape.facts->own->cls->fields) {
      if (!field.is(dex::kAccStatic)) slot_of(field, shape);
    }
    return shape.facts->may_have_instances || shape.fields.empty();
  }

  bool describe_constructor(ClassShape& shape) const {
    const MethodFacts& constructor = *shape.constructors[0];
    ir::Function& function = world_.program.function_of(0);
    constructor.code->load(*constructor.method, function);
    if (function.order.size() != 1) return false;
    const std::span<const TypeId> types = symbols_.parameters(symbols_[constructor.id()].proto);
    const ir::Uses uses(function);
    std::string& text = shape.construction;
    shape.parameter_slots.resize(types.size());
    for (const Instruction& in : function.values) {
      if (in.op == Op::kParameter) continue;
      text += fmt::format(" {}.{}", dex::raw(in.op), dex::raw(in.opcode));
      for (const ValueId operand : in.operands) text += fmt::format(",{}", operand);
      const FieldFacts* field = is_field_write(in) && !is_static_access(in) && in.operands[1] == 0
                                    ? world_[field_of(in)]
                                    : nullptr;
      if (in.op == Op::kConstant) {
        text += fmt::format("={}.{}", dex::raw(in.kind), in.literal);
      } else if (in.is(Opcode::kInvokeDirect) && in.operands[0] == 0) {
        text += symbols_.describe(method_of(in));
        for (uint32_t at = in.origin;
             at != ir::kNone && constructor.code->summary.effect == Effect::kAny;
             at = function.positions[at].caller)
          shape.frames.push_back(function.positions[at]);
      } else if (field != nullptr && symbols_[field_of(in)].holder != shape.type()) {
        text.append(symbols_[symbols_[field_of(in)].holder])
            .append(symbols_[symbols_[field_of(in)].name])
            .append(symbols_[symbols_[field_of(in)].type]);
      } else if (field != nullptr) {
        const std::string slot = slot_of(*field->field, shape);
        const ValueId stored = in.operands[0];
        if (stored != 0 && stored <= types.size() && uses[stored].size() == 1)
          shape.parameter_slots[stored - 1] = slot;
        text += slot;
      } else if (!in.is(Opcode::kReturnVoid)) {
        return false;
      }
    }
    for (size_t i = 0; i < types.size(); ++i)
      text.append(" ").append(shape.parameter_slots[i].empty() ? symbols_[types[i]] : "field");
    return true;
  }

  World& world_;
  dex::Symbols& symbols_;
};

}  // namespace

std::vector<ClassShape> find_shapes(World& world, bool renames) {
  return ShapeFinder(world).run(renames);
}

}  // namespace dexlab::shrink
