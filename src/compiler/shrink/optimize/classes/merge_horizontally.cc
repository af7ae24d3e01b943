// The first class of a group takes in the others. An object gets the number of the class that it
// would have had, and each overriding method switches on that.
#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/classes/class_groups.h"
#include "compiler/shrink/optimize/classes/merged_methods.h"
#include "compiler/shrink/optimize/classes/passes.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using classfile::Method;
using dex::FieldId;
using dex::MethodId;
using dex::Opcode;
using dex::TypeId;

struct Group {
  TypeId target() const { return shapes[0].type(); }

  std::vector<ClassShape> shapes;
  /// kNone if nothing tells the objects apart.
  FieldId class_number{};
  std::map<std::string, FieldId> slots;
  std::vector<MethodId> constructors;
  /// Those that the compiler writes.
  std::vector<Method> added;
};

/// How a constructor and its calls change.
struct Construction {
  /// The field for the class's number, or kNone.
  FieldId field;
  int32_t number;
  /// One constructor serves several classes, and so is passed the number.
  bool is_shared;
  /// Parameters that only make its descriptor differ from another's.
  int padding;
  std::span<const ir::Position> frames;
};

class Merger {
 public:
  explicit Merger(World& world)
      : world_(world), program_(world.program), symbols_(world.symbols), changes_(world) {}

  void run(bool renames) {
    for (std::vector<ClassShape>& shapes : find_groups(world_, renames)) {
      for (const ClassShape& shape : shapes) changes_.classes[shape.type()] = shapes[0].type();
      groups_.push_back({std::move(shapes)});
    }
    if (groups_.empty()) return;
    for (Group& group : groups_) plan(group);
    changes_.changes_classes = true;
    changes_.apply([&](const MethodFacts& each, ir::Function& function) { edit(each, function); });
    for (const Group& group : groups_) move_members(group);
    for (const MethodId id : synthesized_) program_.mark_synthesized(id);
  }

 private:
  void plan(Group& group) {
    if (std::ranges::any_of(group.shapes,
                            [](const auto& each) { return !each.overrides.empty(); })) {
      group.class_number = symbols_.field(
          {group.target(), program_.fresh_name(symbols_.string("class")), symbols_.type("I")});
    }
    plan_fields(group);
    for (const ClassShape& shape : group.shapes) {
      for (const MethodFacts* each : shape.constructors) plan_constructor(group, shape, *each);
    }
    plan_methods(group);
  }

  void plan_fields(Group& group) {
    std::map<std::string, std::vector<FieldId>> slots;
    for (const ClassShape& shape : group.shapes) {
      for (const auto& [slot, field] : shape.fields) slots[slot].push_back(field->id);
      for (const classfile::Field& field : shape.facts->own->cls->fields) {
        const dex::FieldRef& ref = symbols_[field.id];
        if (field.is(dex::kAccStatic))
          changes_.fields[field.id] =
              symbols_.field({group.target(), program_.fresh_name(ref.name), ref.type});
      }
    }
    for (const auto& [slot, fields] : slots) {
      TypeId type = changes_.rewritten(symbols_[fields[0]].type);
      for (const FieldId field : fields) {
        if (changes_.rewritten(symbols_[field].type) != type) type = symbols_.common().object;
      }
      group.slots[slot] =
          symbols_.field({group.target(), program_.fresh_name(symbols_[fields[0]].name), type});
      for (const FieldId field : fields) {
        changes_.fields[field] = group.slots[slot];
        changes_.is_shared[field] = field == fields[0] ? 0 : 1;
      }
    }
  }

  void plan_constructor(Group& group, const ClassShape& shape, const MethodFacts& constructor) {
    const auto is_alike = [&](const ClassShape& other) {
      return !shape.construction.empty() && other.construction == shape.construction;
    };
    const bool is_shared = std::ranges::count_if(group.shapes, is_alike) > 1;
    Construction& plan = constructions_[constructor.id()] = {
        group.class_number, static_cast<int32_t>(&shape - group.shapes.data()), is_shared, 0,
        is_shared ? shape.frames : std::span<const ir::Position>()};
    const ClassShape& first = is_shared ? *std::ranges::find_if(group.shapes, is_alike) : shape;
    if (&first != &shape) {
      plan.padding = constructions_.at(first.constructors[0]->id()).padding;
      changes_.methods[constructor.id()] = changes_.methods.get(first.constructors[0]->id());
      changes_.is_dropped[constructor.id()] = 1;
      return;
    }
    MethodId id =
        is_shared ? shared_constructor(group, shape) : changes_.rewritten(constructor.id());
    for (; std::ranges::count(group.constructors, id) != 0; id = with_int_parameter(id, symbols_))
      ++plan.padding;
    group.constructors.push_back(changes_.methods[constructor.id()] = id);
    if (is_shared) synthesized_.push_back(id);
    constructor.method->signature = dex::StringId::kNone;
    constructor.method->parameters = {};
    constructor.method->parameter_annotations = {};
  }

  MethodId shared_constructor(const Group& group, const ClassShape& shape) {
    dex::MethodRef ref = symbols_[changes_.rewritten(shape.constructors[0]->id())];
    std::vector<TypeId> parameters(symbols_.parameters(ref.proto).begin(),
                                   symbols_.parameters(ref.proto).end());
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (!shape.parameter_slots[i].empty())
        parameters[i] = symbols_[group.slots.at(shape.parameter_slots[i])].type;
    }
    if (group.class_number != FieldId::kNone) parameters.push_back(symbols_.type("I"));
    ref.proto = symbols_.proto(symbols_.type("V"), parameters);
    return symbols_.method(ref);
  }

  void plan_methods(Group& group) {
    std::map<std::string, MethodId> overridden;
    std::vector<MethodId> initialisers;
    for (const ClassShape& shape : group.shapes) {
      for (const auto& [name, method] : shape.overrides) overridden.try_emplace(name, method->id());
    }
    // Before the bodies get new names, which rewriting would give too.
    std::map<std::string, MethodId> declarations;
    for (const auto& [name, method] : overridden) declarations[name] = changes_.rewritten(method);
    for (const ClassShape& shape : group.shapes) {
      for (const Method& method : shape.facts->own->cls->methods) {
        const dex::MethodRef& ref = symbols_[method.id];
        if (ref.name == symbols_.common().init) continue;
        const dex::StringId name =
            ref.name == symbols_.common().clinit ? symbols_.string("initialise") : ref.name;
        changes_.methods[method.id] =
            symbols_.method({group.target(), program_.fresh_name(name), ref.proto});
      }
      if (shape.initialiser != nullptr)
        initialisers.push_back(changes_.rewritten(shape.initialiser->id()));
    }
    for (const auto& [name, method] : overridden)
      group.added.push_back(switch_for(group, name, method, declarations[name]));
    if (!initialisers.empty()) group.added.push_back(make_initialiser(initialisers, program_));
    for (const Method& method : group.added) synthesized_.push_back(method.id);
  }

  Method switch_for(const Group& group, const std::string& name, MethodId old_id, MethodId id) {
    std::vector<SwitchedBody> bodies;
    bool is_inherited = false;
    for (const ClassShape& shape : group.shapes) {
      if (const auto own = shape.overrides.find(name); own != shape.overrides.end()) {
        bodies.push_back({static_cast<int32_t>(&shape - group.shapes.data()),
                          changes_.rewritten(own->second->id())});
      } else {
        is_inherited |= absence_of(world_, shape, old_id) == Absence::kInherits;
      }
    }
    const TypeId superclass = group.shapes[0].facts->own->cls->superclass;
    return make_switch(id, group.class_number, bodies, is_inherited ? superclass : TypeId::kNone,
                       program_);
  }

  void edit(const MethodFacts& each, ir::Function& function) const {
    const ValueId count = function.values.size();
    for (ValueId id = 0; id < count; ++id) {
      const ir::Instruction in = function[id];
      if (const auto found =
              is_call(in) ? constructions_.find(method_of(in)) : constructions_.end();
          found != constructions_.end())
        edit_call(found->second, function, id);
      const FieldId field = in.is(Opcode::kIgetObject)
                                ? changes_.fields.get(world_.resolved(field_of(in)))
                                : FieldId::kNone;
      if (field != FieldId::kNone && symbols_[field].type != in.type &&
          symbols_[field].type == symbols_.common().object)
        cast_result(function, id);
    }
    if (const auto own = constructions_.find(each.id()); own != constructions_.end())
      edit_constructor(own->second, changes_.methods.get(each.id()), function);
  }

  /// A shared constructor has no lines, so the call takes on the frames that it would have shown.
  static void edit_call(const Construction& plan, ir::Function& function, ValueId call) {
    if (plan.is_shared && plan.field != FieldId::kNone)
      add_int_argument(function, call, plan.number);
    for (int i = 0; i < plan.padding; ++i) add_int_argument(function, call, 0);
    for (auto frame = plan.frames.rbegin(); frame != plan.frames.rend(); ++frame) {
      function.positions.push_back({frame->line, frame->method, function[call].origin});
      function[call].origin = function.positions.size() - 1;
    }
  }

  void edit_constructor(const Construction& plan, MethodId id, ir::Function& function) const {
    ValueId number = ir::kNone;
    if (plan.is_shared) {
      const std::span<const TypeId> types = symbols_.parameters(symbols_[id].proto);
      for (ValueId value = 1; function[value].op == ir::Op::kParameter; ++value)
        function[value].type = types[value - 1];
      std::ranges::fill(function.positions, ir::Position{ir::kNone, MethodId::kNone});
      if (plan.field != FieldId::kNone) number = add_int_parameter(function);
    }
    for (int i = 0; i < plan.padding; ++i) add_int_parameter(function);
    if (plan.field == FieldId::kNone) return;
    // Before the superclass's constructor, which may call an overriding method.
    const ValueId first = first_after_parameters(function);
    if (number == ir::kNone) {
      if (plan.number == 0) return;
      number = insert_before(function, first, constant_of('I', plan.number));
    }
    insert_before(function, first,
                  {.opcode = Opcode::kIput,
                   .operands = function.arena.list<ValueId>({number, 0}),
                   .symbol = {raw(plan.field)}});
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
        auto* const same = field.is(dex::kAccStatic)
                               ? target.fields.end()
                               : std::ranges::find(target.fields, field.id, &classfile::Field::id);
        same == target.fields.end() ? void(target.fields.push_back(arena, field)) : widen(*same);
      }
      for (const Method& method : cls.methods) target.methods.push_back(arena, method);
      shape.facts->is_merged_away = true;
      target.access |= cls.access & dex::kAccPublic;
    }
    for (Method& method : target.methods) {
      if (symbols_[method.id].name == symbols_.common().init) widen(method);
    }
    for (const Method& method : group.added) target.methods.push_back(arena, method);
    if (group.class_number != FieldId::kNone) {
      target.fields.push_back(
          arena, {{dex::kAccPublic | dex::kAccFinal | dex::kAccSynthetic}, group.class_number});
    }
  }

  static void widen(classfile::Declaration& member) {
    member.access = (member.access & ~(dex::kAccPrivate | dex::kAccProtected)) | dex::kAccPublic;
  }

  World& world_;
  Program& program_;
  dex::Symbols& symbols_;
  Changes changes_;
  std::vector<Group> groups_;
  std::unordered_map<MethodId, Construction> constructions_;
  std::vector<MethodId> synthesized_;
};

}  // namespace

void merge_horizontally(World& world, bool renames) { Merger(world).run(renames); }

}  // namespace dexlab::shrink
