// The first class of a group takes in the others. Its constructor gets the number of the class that
// an object would have had, and each overriding method switches on that.
#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/classes/class_shapes.h"
#include "compiler/shrink/optimize/classes/passes.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Method;
using dex::FieldId;
using dex::MethodId;
using dex::Opcode;
using dex::TypeId;

struct Group {
  std::vector<ClassShape> shapes;
  /// kNone if nothing tells the objects apart.
  FieldId class_number{};
  /// For each overriding method: its declaration, and the new ids of what each class had.
  std::vector<std::pair<Method, std::vector<MethodId>>> overrides;
};

class Merger {
 public:
  explicit Merger(World& world)
      : world_(world), program_(world.program), symbols_(world.symbols), changes_(world) {}

  void run(bool renames) {
    for (std::vector<ClassShape>& shapes : find_groups(world_, renames))
      plan(groups_.emplace_back(Group{std::move(shapes)}));
    if (groups_.empty()) return;
    changes_.changes_classes = true;
    changes_.apply([&](const MethodFacts& each, ir::Function& function) { edit(each, function); });
    for (const Group& group : groups_) move_members(group);
  }

 private:
  void plan(Group& group) {
    const ClassShape& first = group.shapes[0];
    const TypeId target = first.facts->own->type();
    for (const Method* method : first.overrides) group.overrides.push_back({*method, {}});
    if (!first.overrides.empty()) {
      group.class_number = symbols_.field(
          {target, program_.fresh_name(symbols_.string("class")), symbols_.type("I")});
    }
    const std::vector<FieldId> fields = plan_fields(group);
    for (const ClassShape& shape : group.shapes) {
      const Class& cls = *shape.facts->own->cls;
      changes_.classes[cls.type] = target;
      for (const classfile::Field& field : cls.fields) {
        const dex::FieldRef& ref = symbols_[field.id];
        if (field.is(dex::kAccStatic))
          changes_.fields[field.id] =
              symbols_.field({target, program_.fresh_name(ref.name), ref.type});
      }
      for (const Method& method : cls.methods) {
        const dex::MethodRef& ref = symbols_[method.id];
        if (ref.name != symbols_.common().init)
          changes_.methods[method.id] =
              symbols_.method({target, program_.fresh_name(ref.name), ref.proto});
      }
      for (size_t i = 0; i < shape.overrides.size(); ++i)
        group.overrides[i].second.push_back(changes_.methods[shape.overrides[i]->id]);
    }
    if (first.constructor != nullptr) plan_constructor(group, fields);
  }

  std::vector<FieldId> plan_fields(const Group& group) {
    std::vector<FieldId> fields;
    for (size_t i = 0; i < group.shapes[0].fields.size(); ++i) {
      dex::FieldRef ref = symbols_[group.shapes[0].fields[i]->id];
      const auto has_other_type = [&](const ClassShape& shape) {
        return symbols_[shape.fields[i]->id].type != ref.type;
      };
      if (std::ranges::any_of(group.shapes, has_other_type)) ref.type = symbols_.common().object;
      ref.name = program_.fresh_name(ref.name);
      fields.push_back(symbols_.field(ref));
      for (const ClassShape& shape : group.shapes) {
        changes_.fields[shape.fields[i]->id] = fields.back();
        changes_.is_shared[shape.fields[i]->id] = &shape == group.shapes.data() ? 0 : 1;
      }
    }
    return fields;
  }

  void plan_constructor(const Group& group, std::span<const FieldId> fields) {
    const ClassShape& first = group.shapes[0];
    dex::MethodRef ref = symbols_[first.constructor->id()];
    std::vector<TypeId> parameters(symbols_.parameters(ref.proto).begin(),
                                   symbols_.parameters(ref.proto).end());
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (first.parameter_fields[i] >= 0)
        parameters[i] = symbols_[fields[first.parameter_fields[i]]].type;
    }
    if (group.class_number != FieldId::kNone) parameters.push_back(symbols_.type("I"));
    ref.proto = symbols_.proto(symbols_.type("V"), parameters);
    for (size_t i = 0; i < group.shapes.size(); ++i) {
      const MethodId id = group.shapes[i].constructor->id();
      changes_.methods[id] = symbols_.method(ref);
      changes_.is_dropped[id] = i == 0 ? 0 : 1;
      if (group.class_number != FieldId::kNone) numbers_[id] = i + 1;
    }
    number_fields_[first.constructor->id()] = group.class_number;
    first.constructor->method->signature = dex::StringId::kNone;
    first.constructor->method->parameters = {};
  }

  void edit(const MethodFacts& each, ir::Function& function) const {
    const ValueId count = function.values.size();
    for (ValueId id = 0; id < count; ++id) {
      const ir::Instruction in = function[id];
      if (is_call(in) && numbers_.get(method_of(in)) != 0)
        add_int_argument(function, id, numbers_.get(method_of(in)) - 1);
      const FieldId merged = in.is(Opcode::kIgetObject)
                                 ? changes_.fields.get(world_.resolved(field_of(in)))
                                 : FieldId::kNone;
      if (merged != FieldId::kNone && symbols_[merged].type != in.type &&
          symbols_[merged].type == symbols_.common().object)
        cast_result(function, id);
    }
    if (symbols_[each.id()].name != symbols_.common().init ||
        changes_.methods.get(each.id()) == MethodId::kNone)
      return;
    const std::span<const TypeId> types =
        symbols_.parameters(symbols_[changes_.methods.get(each.id())].proto);
    for (ValueId id = 1; function[id].op == ir::Op::kParameter; ++id)
      function[id].type = types[id - 1];
    if (const FieldId field = number_fields_.get(each.id()); field != FieldId::kNone) {
      // Before the superclass's constructor, which may call an overriding method.
      const ValueId number = add_int_parameter(function);
      const ValueId next = *(std::ranges::find(function.blocks[0].code, number) + 1);
      insert_before(function, next,
                    {.opcode = Opcode::kIput,
                     .operands = function.arena.list<ValueId>({number, 0}),
                     .symbol = {raw(field)}});
    }
  }

  /// The read's id becomes that of the cast value, so that its users need not change.
  static void cast_result(ir::Function& function, ValueId read) {
    ir::Instruction widened = function[read];
    const TypeId type = std::exchange(widened.type, function.symbols.common().object);
    const ValueId object = insert_before(function, read, widened);
    const ValueId copy = insert_cast(function, read, object, type);
    function.replace(read, copy);
  }

  void move_members(const Group& group) {
    Class& target = *group.shapes[0].facts->own->cls;
    Arena& arena = program_.arena();
    for (const ClassShape& shape : std::span(group.shapes).subspan(1)) {
      const Class& cls = *shape.facts->own->cls;
      for (const classfile::Field& field : cls.fields) {
        if (field.is(dex::kAccStatic)) {
          target.fields.push_back(arena, field);
        } else if (field.is(dex::kAccPublic) || !field.is(dex::kAccPrivate)) {
          widen(*std::ranges::find(target.fields, field.id, &classfile::Field::id));
        }
      }
      for (const Method& method : cls.methods) target.methods.push_back(arena, method);
      shape.facts->is_merged_away = true;
      target.access |= cls.access & dex::kAccPublic;
    }
    for (Method& method : target.methods) {
      if (symbols_[method.id].name == symbols_.common().init) widen(method);
    }
    if (group.class_number == FieldId::kNone) return;
    target.fields.push_back(
        arena, {{dex::kAccPublic | dex::kAccFinal | dex::kAccSynthetic}, group.class_number});
    for (const auto& [declaration, bodies] : group.overrides) {
      target.methods.push_back(arena, make_switch(declaration, bodies, group.class_number));
      program_.mark_synthesized(declaration.id);
    }
  }

  static void widen(classfile::Declaration& member) {
    member.access = (member.access & ~(dex::kAccPrivate | dex::kAccProtected)) | dex::kAccPublic;
  }

  Method make_switch(const Method& declaration, std::span<const MethodId> bodies,
                     FieldId class_number) const {
    using classfile::Op;
    Arena& arena = program_.arena();
    Method method{
        {dex::kAccPublic | dex::kAccFinal}, declaration.id, arena.make<classfile::Body>()};
    classfile::CodeBuilder code(*method.body, arena);
    const std::span<classfile::SwitchCase> cases =
        arena.allocate<classfile::SwitchCase>(bodies.size());
    for (size_t i = 0; i < cases.size(); ++i)
      cases[i] = {static_cast<int32_t>(i), method.body->new_label()};
    code.load('L', 0);
    code.add(Op::kGetfield, class_number);
    code.add(Op::kSwitch).table =
        arena.make<classfile::Switch>({cases.back().target, cases.first(cases.size() - 1)});
    const std::string_view shorty = symbols_.shorty(symbols_[method.id].proto);
    for (size_t i = 0; i < cases.size(); ++i) {
      code.place(cases[i].target);
      code.load('L', 0);
      uint32_t slot = 1;
      for (const char type : shorty.substr(1))
        code.load(type, std::exchange(slot, slot + (dex::is_wide(type) ? 2 : 1)));
      code.invoke(Op::kInvokevirtual, bodies[i]);
      code.return_value(shorty[0]);
    }
    return method;
  }

  World& world_;
  Program& program_;
  dex::Symbols& symbols_;
  Changes changes_;
  std::vector<Group> groups_;
  /// By constructor: one more than its class's number, and for a group's first the field for that.
  IdTable<MethodId, int32_t> numbers_;
  IdTable<MethodId, FieldId> number_fields_;
};

}  // namespace

void merge_horizontally(World& world, bool renames) { Merger(world).run(renames); }

}  // namespace dexlab::shrink
