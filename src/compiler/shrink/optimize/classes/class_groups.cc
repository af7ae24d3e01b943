#include "compiler/shrink/optimize/classes/class_groups.h"

#include "compiler/shrink/optimize/classes/changes.h"
#include "compiler/shrink/optimize/classes/mergeable.h"

namespace dexlab::shrink {
namespace {

using dex::TypeId;

/// Each call of a merged method goes through a switch over its group.
constexpr size_t kLargestGroup = 30;
/// How many of a family's latest groups a class is tried with.
constexpr size_t kMostTries = 16;
/// They make each object larger.
constexpr size_t kMostUnusedFields = 2;
/// Constructors that look alike get more and more parameters, to differ.
constexpr int kMostAlikeConstructors = 3;
/// In code units. Beyond it, the bodies are not inlined into their switch.
constexpr uint32_t kLargestSwitch = 900;

// In bytes of DEX.
constexpr int kClassSize = 55;
constexpr int kMethodSize = 29;
constexpr int kFieldSize = 10;
constexpr int kCaseSize = 8;
constexpr int kCallSize = 10;
constexpr int kCastSize = 4;

class Group {
 public:
  explicit Group(const World& world) : world_(world) {}

  void add(ClassShape shape) {
    for (const auto& [slot, field] : shape.fields) slots_.try_emplace(slot, type_of(*field));
    for (const auto& [name, method] : shape.overrides) {
      Switch& each = switches_.try_emplace(name, Switch{method->id()}).first->second;
      each.size += size_of(*method);
      ++each.cases;
    }
    if (!shares_constructor(shape)) {
      for (const MethodFacts* each : shape.constructors) ++constructors_[shorty_of(*each)];
    }
    shapes.push_back(std::move(shape));
  }

  /// A guess at the bytes that it saves to add the class. Not positive if that cannot be done.
  int gain_of(const ClassShape& shape) const {
    const std::optional<int> fields = gain_in_fields(shape);
    const std::optional<int> methods = fields ? gain_in_methods(shape) : std::nullopt;
    if (!methods || shapes.size() == kLargestGroup) return 0;
    int gain = kClassSize + *fields + *methods + (shape.initialiser != nullptr ? kMethodSize : 0);
    const bool needs_number = !switches_.empty() || !shape.overrides.empty();
    if (needs_number && shapes.size() == 1) gain -= kFieldSize + kCastSize;
    for (const MethodFacts* each : shape.constructors) {
      const int calls = static_cast<int>(each->calls);
      if (shares_constructor(shape))
        return gain + kMethodSize + (2 * size_of(*each)) - (needs_number ? 2 * calls : 0);
      const auto alike = constructors_.find(shorty_of(*each));
      if (alike != constructors_.end() && alike->second >= kMostAlikeConstructors) return 0;
      gain -= (needs_number ? 6 : 0) + (alike != constructors_.end() ? kCaseSize + (2 * calls) : 0);
    }
    return gain;
  }

  std::vector<ClassShape> shapes;

 private:
  struct Switch {
    dex::MethodId method;
    uint32_t size = 0;
    size_t cases = 0;
  };

  static int size_of(const MethodFacts& method) {
    return method.code == nullptr ? 0 : static_cast<int>(method.code->size);
  }
  TypeId type_of(const classfile::Field& field) const { return world_.symbols[field.id].type; }
  std::string_view shorty_of(const MethodFacts& method) const {
    return world_.symbols.shorty(world_.symbols[method.id()].proto);
  }

  bool shares_constructor(const ClassShape& shape) const {
    return !shape.construction.empty() &&
           std::ranges::count(shapes, shape.construction, &ClassShape::construction) != 0;
  }

  std::optional<int> gain_in_fields(const ClassShape& shape) const {
    int gain = 0;
    size_t count = slots_.size();
    for (const auto& [slot, field] : shape.fields) {
      const auto found = slots_.find(slot);
      if (found == slots_.end()) {
        ++count;
      } else {
        gain += kFieldSize - (found->second == type_of(*field) ? 0 : 2 * kCastSize);
      }
    }
    const auto has_room = [&](const ClassShape& each) {
      return count <= each.fields.size() + kMostUnusedFields;
    };
    if (!has_room(shape) || !std::ranges::all_of(shapes, has_room)) return std::nullopt;
    return gain;
  }

  std::optional<int> gain_in_methods(const ClassShape& shape) const {
    int gain = 0;
    for (const auto& [name, each] : switches_) {
      if (shape.overrides.contains(name)) continue;
      const Absence absence = absence_of(world_, shape, each.method);
      if (absence == Absence::kUnknown) return std::nullopt;
      if (absence == Absence::kInherits && each.cases == shapes.size())
        gain -= kCaseSize + kCallSize;
    }
    for (const auto& [name, method] : shape.overrides) {
      const bool is_inlined =
          method->code == nullptr || (!method->code->summary.has_locks && method->calls == 0);
      if (const auto found = switches_.find(name); found != switches_.end()) {
        const bool fits = found->second.size + size_of(*method) <= kLargestSwitch;
        gain += (is_inlined && fits ? kMethodSize : -kCallSize) - kCaseSize;
        continue;
      }
      bool is_inherited = false;
      for (const ClassShape& other : shapes) {
        const Absence absence = absence_of(world_, other, method->id());
        if (absence == Absence::kUnknown) return std::nullopt;
        is_inherited |= absence == Absence::kInherits;
      }
      gain -= (is_inherited ? kCaseSize + kCallSize : 0) + (is_inlined ? 0 : kMethodSize);
    }
    return gain;
  }

  const World& world_;
  std::map<std::string, TypeId> slots_;
  std::map<std::string, Switch> switches_;
  /// How many have each shorty.
  std::map<std::string_view, int> constructors_;
};

/// Classes that are much alike come together in this order.
std::string likeness_of(const ClassShape& shape, const dex::Symbols& symbols) {
  std::string text = shape.family + "\n";
  for (const auto& [name, method] : shape.overrides) text += name;
  text += "\n" + shape.construction + "\n";
  for (const auto& [slot, field] : shape.fields)
    text.append(slot).append(symbols[symbols[field->id].type]);
  return text;
}

TypeId topmost_class(const World& world, TypeId type) {
  while (world[world[type]->own->cls->superclass] != nullptr)
    type = world[type]->own->cls->superclass;
  return type;
}

/// The classes that must stay, as two related members would otherwise get one descriptor.
IdTable<TypeId, uint8_t> find_clashes(World& world, std::span<const Group> groups) {
  dex::Symbols& symbols = world.symbols;
  Changes changes(world);
  for (const Group& group : groups) {
    for (const ClassShape& shape : group.shapes)
      changes.classes[shape.type()] = group.shapes[0].type();
  }
  IdTable<TypeId, uint8_t> must_stay;
  const auto stay = [&](TypeId type) { must_stay[type] = 1; };
  // The methods of an interface are related to those of every class.
  std::map<std::pair<uint64_t, TypeId>, dex::ProtoId> methods;
  for (const bool of_interfaces : {true, false}) {
    for (const MethodFacts& each : world.methods) {
      if (each.holder->cls->is_interface() != of_interfaces) continue;
      const dex::MethodRef& ref = symbols[each.id()];
      bool is_affected = false;
      for_each_class_in(world, ref.proto, [&](TypeId type) {
        is_affected |= changes.classes.get(type) != TypeId::kNone;
      });
      if (!is_affected) continue;
      const uint64_t signature = program::signature_of(symbols[changes.rewritten(each.id())]);
      const TypeId scope = of_interfaces                       ? TypeId::kNone
                           : ref.name == symbols.common().init ? ref.holder
                                                               : topmost_class(world, ref.holder);
      auto other = methods.find({signature, TypeId::kNone});
      if (other == methods.end()) other = methods.try_emplace({signature, scope}, ref.proto).first;
      if (other->second != ref.proto) for_each_class_in(world, ref.proto, stay);
    }
  }
  std::map<std::pair<uint64_t, TypeId>, TypeId> fields;
  for (const FieldFacts& each : world.fields) {
    const dex::FieldRef& ref = symbols[each.field->id];
    const TypeId cls = world.trace.class_of(ref.type);
    if (changes.classes.get(cls) == TypeId::kNone) continue;
    const std::pair key(
        program::signature_of(dex::FieldRef{ref.holder, ref.name, changes.rewritten(ref.type)}),
        ref.holder);
    if (!fields.try_emplace(key, cls).second) stay(cls);
  }
  return must_stay;
}

}  // namespace

Absence absence_of(const World& world, const ClassShape& shape, dex::MethodId method) {
  const program::Resolver resolver = world.program.resolver();
  const dex::Symbols& symbols = world.symbols;
  const uint64_t signature = program::signature_of(symbols[method]);
  if (symbols[symbols[method].name] == "finalize") return Absence::kUnknown;
  const classfile::Definition input =
      world.program.inputs().find(shape.type(), classfile::Detail::kMembers);
  const auto is_same = [&](const classfile::Method& each) {
    return program::signature_of(symbols[each.id]) == signature;
  };
  if (input && std::ranges::any_of(input->methods, is_same)) return Absence::kNeverCalled;
  const program::FoundMethod inherited = resolver.find_in_superclasses(shape.type(), signature);
  return inherited && program::is_virtual(*inherited.member) && !inherited->is(dex::kAccAbstract) &&
                 inherited->is(dex::kAccPublic | dex::kAccProtected) &&
                 !world.program.host().is_newer(Item::of(inherited->id))
             ? Absence::kInherits
             : Absence::kUnknown;
}

std::vector<std::vector<ClassShape>> find_groups(World& world, bool renames) {
  std::multimap<std::string, ClassShape> shapes;
  for (ClassShape& shape : find_shapes(world, renames)) {
    std::string likeness = likeness_of(shape, world.symbols);
    shapes.emplace(std::move(likeness), std::move(shape));
  }
  std::vector<Group> groups;
  for (auto& [likeness, shape] : shapes) {
    Group* best = nullptr;
    int best_gain = 0;
    for (Group& group : std::span(groups).last(std::min(groups.size(), kMostTries))) {
      const int gain = group.shapes[0].family == shape.family ? group.gain_of(shape) : 0;
      if (gain > best_gain) std::tie(best, best_gain) = std::pair(&group, gain);
    }
    (best != nullptr ? *best : groups.emplace_back(world)).add(std::move(shape));
  }
  const IdTable<TypeId, uint8_t> must_stay = find_clashes(world, groups);
  std::vector<std::vector<ClassShape>> result;
  for (Group& group : groups) {
    std::erase_if(group.shapes,
                  [&](const ClassShape& each) { return must_stay.get(each.type()) != 0; });
    if (group.shapes.size() > 1) result.push_back(std::move(group.shapes));
  }
  return result;
}

}  // namespace dexlab::shrink
