#include "compiler/shrink/trace/reflection.h"

#include <unordered_set>

#include "compiler/shrink/trace/known_values.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using dex::MethodId;
using dex::Opcode;
using dex::TypeId;
using Goal = OpenReflection::Goal;
using Kind = Fact::Kind;

enum class Action : uint8_t {
  kFindClass,
  kFindField,
  kFindMethod,
  kFindConstructor,
  kListFields,
  kListMethods,
  kListConstructors,
  kAllocate,
  kFindResource,
  kMakeProxy,
};

struct Api {
  /// Empty for any class.
  std::string_view holder;
  std::string_view name;
  Action action;
  /// Positions among the operands, of which a receiver is the first: the class, the array of
  /// classes or the class's name; and the member's name or parameter types, if any.
  int subject;
  int detail = -1;
};

constexpr std::string_view kClass = "Ljava/lang/Class;";
constexpr std::string_view kLookup = "Ljava/lang/invoke/MethodHandles$Lookup;";
constexpr std::string_view kProxy = "Ljava/lang/reflect/Proxy;";

constexpr Api kApis[] = {
    {kClass, "forName", Action::kFindClass, 0},
    {"", "loadClass", Action::kFindClass, 1},
    {kLookup, "findClass", Action::kFindClass, 1},
    {"Ljava/util/ResourceBundle;", "getBundle", Action::kFindClass, 0},
    {kClass, "getField", Action::kFindField, 0, 1},
    {kClass, "getDeclaredField", Action::kFindField, 0, 1},
    {"Ljava/util/concurrent/atomic/AtomicIntegerFieldUpdater;", "newUpdater", Action::kFindField, 0,
     1},
    {"Ljava/util/concurrent/atomic/AtomicLongFieldUpdater;", "newUpdater", Action::kFindField, 0,
     1},
    {"Ljava/util/concurrent/atomic/AtomicReferenceFieldUpdater;", "newUpdater", Action::kFindField,
     0, 2},
    {kLookup, "findGetter", Action::kFindField, 1, 2},
    {kLookup, "findSetter", Action::kFindField, 1, 2},
    {kLookup, "findVarHandle", Action::kFindField, 1, 2},
    {kLookup, "findStaticGetter", Action::kFindField, 1, 2},
    {kLookup, "findStaticSetter", Action::kFindField, 1, 2},
    {kLookup, "findStaticVarHandle", Action::kFindField, 1, 2},
    {kClass, "getMethod", Action::kFindMethod, 0, 1},
    {kClass, "getDeclaredMethod", Action::kFindMethod, 0, 1},
    {kLookup, "findVirtual", Action::kFindMethod, 1, 2},
    {kLookup, "findStatic", Action::kFindMethod, 1, 2},
    {kLookup, "findSpecial", Action::kFindMethod, 1, 2},
    {kClass, "newInstance", Action::kFindConstructor, 0},
    {kClass, "getConstructor", Action::kFindConstructor, 0, 1},
    {kClass, "getDeclaredConstructor", Action::kFindConstructor, 0, 1},
    {kLookup, "findConstructor", Action::kFindConstructor, 1, 2},
    {kClass, "getFields", Action::kListFields, 0},
    {kClass, "getDeclaredFields", Action::kListFields, 0},
    {kClass, "getMethods", Action::kListMethods, 0},
    {kClass, "getDeclaredMethods", Action::kListMethods, 0},
    {kClass, "getConstructors", Action::kListConstructors, 0},
    {kClass, "getDeclaredConstructors", Action::kListConstructors, 0},
    {"Lsun/misc/Unsafe;", "allocateInstance", Action::kAllocate, 1},
    {"Lsun/reflect/ReflectionFactory;", "newConstructorForSerialization", Action::kAllocate, 1},
    {kClass, "getResource", Action::kFindResource, 0, 1},
    {kClass, "getResourceAsStream", Action::kFindResource, 0, 1},
    {kProxy, "newProxyInstance", Action::kMakeProxy, 1},
    {kProxy, "getProxyClass", Action::kMakeProxy, 1},
};

bool is_known(std::string_view text) { return text.find(kAnyText) == std::string_view::npos; }

}  // namespace

class Reflection::Search {
 public:
  Search(Trace& trace, std::span<const Match> matches)
      : trace_(trace),
        program_(trace.program),
        symbols_(trace.symbols),
        function_(trace.symbols, {}) {
    for (const Api& api : kApis) is_of_interest_[symbols_.string(api.name)] = 1;
    for (const Match& match : matches) {
      if (trace.rules.rules[match.rule].kind == keep_rules::RuleKind::kIdentifierNameString) {
        add_identifier(match.item);
      }
    }
  }

  void trace(const classfile::Method& method, const Code& code) {
    bool is_reflective = false;
    for (const Reference& each : code.references) {
      if (!matters(each)) continue;
      trace_.takes_names[each.is_call() ? Item::of(each.method()) : Item::of(each.field())] = 1;
      is_reflective = true;
    }
    if (!is_reflective) return;
    user_ = method.id;
    code.load(method, function_);
    KnownValues values(function_);
    function_.for_each_instruction([&](ir::ValueId id) { follow(function_[id], values); });
    // A name that is built from another class's name needs that one to stay.
    for (const TypeId type : values.named_classes()) trace_.pin(type, kPinName | kPinPackage);
  }

 private:
  void add_identifier(Item item) {
    if (item.kind == Item::Kind::kMethod) {
      const dex::MethodRef& method = symbols_[item.method()];
      identifiers_.insert(program::signature_of(method));
      is_of_interest_[method.name] = 1;
    } else if (item.kind == Item::Kind::kField) {
      const dex::FieldRef& field = symbols_[item.field()];
      identifiers_.insert(program::signature_of(field));
      is_of_interest_[field.name] = 1;
      const classfile::Definition holder =
          program_.inputs().find(field.holder, classfile::Detail::kCode);
      for (const classfile::Field& each : holder->fields) {
        if (each.id == item.field() && each.value != nullptr &&
            each.value->type == dex::ValueType::kString) {
          pin_identifier(symbols_[static_cast<dex::StringId>(each.value->bits)]);
        }
      }
    }
  }

  const Api* api_of(MethodId id) const {
    const dex::MethodRef& method = symbols_[id];
    const auto* found = std::ranges::find_if(kApis, [&](const Api& api) {
      return api.name == symbols_[method.name] &&
             (api.holder.empty() ? symbols_[symbols_[method.proto].return_type] == kClass
                                 : api.holder == symbols_[method.holder]);
    });
    return found == std::end(kApis) ? nullptr : found;
  }

  template <typename Id>
  bool is_identifier(Id id) const {
    return identifiers_.contains(program::signature_of(symbols_[id]));
  }

  bool matters(const Reference& use) const {
    if (use.is_call()) {
      return is_of_interest_.get(symbols_[use.method()].name) != 0 &&
             (api_of(use.method()) != nullptr || is_identifier(use.method()));
    }
    return use.kind == Reference::Kind::kWrite && !identifiers_.empty() &&
           is_identifier(use.field());
  }

  void follow(const ir::Instruction& use, KnownValues& values) {
    if (use.is(Opcode::kIputObject) || use.is(Opcode::kSputObject)) {
      if (!is_identifier(dex::FieldId{use.symbol.id})) return;
      for (const std::string& text : values.texts(use.operands[0])) pin_identifier(text);
    } else if (use.op == ir::Op::kInvoke &&
               dex::info(use.opcode).index == dex::IndexKind::kMethod) {
      api_ = MethodId{use.symbol.id};
      if (is_identifier(api_)) follow_identifiers(use, values);
      const Api* api = api_of(api_);
      if (api != nullptr && std::max(api->subject, api->detail) < std::ssize(use.operands)) {
        follow(*api, use, values);
      }
    }
  }

  void follow(const Api& api, const ir::Instruction& call, KnownValues& values) {
    const ir::ValueId subject = call.operands[api.subject];
    const ir::ValueId detail = call.operands[api.detail < 0 ? api.subject : api.detail];
    if (api.action == Action::kFindClass) {
      for (const std::string& name : values.texts(subject)) find_class(name);
      return;
    }
    const bool is_proxy = api.action == Action::kMakeProxy;
    for (const KnownClass& cls : is_proxy ? values.classes_in(subject) : values.classes(subject)) {
      switch (api.action) {
        case Action::kFindField:
        case Action::kFindMethod:
          for (const std::string& name : values.texts(detail)) {
            find_member(api.action == Action::kFindField ? Goal::kField : Goal::kMethod, cls, name);
          }
          break;
        case Action::kFindConstructor:
          if (cls.includes_subtypes) leave_open(Goal::kConstructor, cls);
          construct(cls.type, api.detail < 0 || values.is_empty_array(detail));
          break;
        case Action::kListFields: leave_open(Goal::kField, cls); break;
        case Action::kListMethods: leave_open(Goal::kMethod, cls); break;
        case Action::kListConstructors: leave_open(Goal::kConstructor, cls); break;
        case Action::kAllocate:
          trace_.skips_constructors |= cls.type == TypeId::kNone || cls.includes_subtypes;
          instantiate(cls.type);
          break;
        case Action::kFindResource:
          // A name that does not begin with a slash is looked up in the class's package.
          for (const std::string& name : values.texts(detail)) {
            if (!name.starts_with('/')) trace_.pin(cls.type, kPinPackage);
          }
          break;
        default: make_proxy(cls.type); break;
      }
    }
  }

  Cause cause() const { return {Why::kReflection, Fact::of(Kind::kCode, user_)}; }

  void leave_open(Goal goal, const KnownClass& cls, std::string name = {kAnyText}) {
    // What stays of a class that reflection searches must stay as it is.
    if (const ProgramClass* own = program_.own_class(cls.type)) {
      trace_.pin(cls.type, kPinShape);
      for (const classfile::Field& field : own->cls->fields) {
        if (goal == Goal::kField) trace_.pin(field.id, kPinShape);
      }
      for (const classfile::Method& method : own->cls->methods) {
        if (goal != Goal::kField) trace_.pin(method.id, kPinShape);
      }
    }
    trace_.open_reflection.push_back(
        {user_, api_, goal, cls.type, cls.includes_subtypes, std::move(name)});
  }

  void find_class(const std::string& name) {
    if (!is_known(name)) return leave_open(Goal::kClass, {}, name);
    const TypeId named = class_named(name, symbols_);
    const TypeId type = named == TypeId::kNone ? named : trace_.class_of(named);
    if (!program_.is_input(type)) return;
    trace_.pin(type, kPinName | kPinPackage | kPinShape);
    trace_.facts.derive(Kind::kClassObject, type, cause());
    trace_.found_by_reflection.push_back(Item::of(type));
    // The class is often created somewhere else, where its name is no longer known.
    construct(type, true);
  }

  ProgramClass* instantiate(TypeId type) {
    ProgramClass* own = program_.own_class(type);
    if (own == nullptr) return nullptr;
    trace_.pin(type, kPinShape);
    trace_.facts.derive(Kind::kInstances, type, cause());
    return own;
  }

  /// Reflection checks access as the calling class's own code would be checked.
  template <typename Member>
  void keep(const Member& member) {
    trace_.keep_named_member(Item::of(member.id), cause());
    const TypeId holder = symbols_[member.id].holder;
    if (!member.is(dex::kAccPublic) || !program_.own_class(holder)->cls->is(dex::kAccPublic)) {
      trace_.package_mates.emplace_back(symbols_[user_].holder, holder);
    }
  }

  void construct(TypeId type, bool has_no_arguments) {
    const ProgramClass* own = instantiate(type);
    if (own == nullptr) return;
    for (const classfile::Method& method : own->cls->methods) {
      const dex::MethodRef& ref = symbols_[method.id];
      if (ref.name == symbols_.common().init &&
          (!has_no_arguments || symbols_.parameters(ref.proto).empty())) {
        keep(method);
      }
    }
  }

  /// Visits the members of this name that the class declares or inherits, whatever their types.
  template <typename Visit>
  void for_each_member(TypeId type, Goal goal, std::string_view name, Visit visit) {
    ProgramClass* own = program_.own_class(type);
    if (own == nullptr) return;
    for (const TypeId each : program_.supertypes(*own)) {
      const ProgramClass* above = program_.own_class(each);
      const auto visit_if_named = [&](const auto& member) {
        if (symbols_[symbols_[member.id].name] == name) visit(member);
      };
      if (above == nullptr) continue;
      if (goal != Goal::kMethod) std::ranges::for_each(above->cls->fields, visit_if_named);
      if (goal != Goal::kField) std::ranges::for_each(above->cls->methods, visit_if_named);
    }
  }

  void find_member(Goal goal, const KnownClass& cls, const std::string& name) {
    // Gson, Moshi and Objenesis get at these by reflection.
    trace_.skips_constructors |=
        name == "allocateInstance" || name == "newConstructorForSerialization";
    if (!is_known(name) || cls.type == TypeId::kNone || cls.includes_subtypes) {
      leave_open(goal, cls, name);
    }
    for_each_member(cls.type, goal, name, [&](const auto& member) {
      keep(member);
      trace_.found_by_reflection.push_back(Item::of(member.id));
    });
  }

  /// A handler tells the methods apart by their names.
  void make_proxy(TypeId type) {
    ProgramClass* own = instantiate(type);
    if (own == nullptr) return;
    for (const TypeId each : program_.supertypes(*own)) {
      const ProgramClass* above = program_.own_class(each);
      if (above == nullptr) continue;
      trace_.pin(each, kPinShape);
      trace_.package_mates.emplace_back(type, each);
      for (const classfile::Method& method : above->cls->methods) {
        if (!program::is_virtual(method)) continue;
        trace_.pin(method.id, kPinName | kPinShape | kPinExceptions);
        for (const TypeId thrown : method.exceptions) trace_.use_type(thrown, cause());
      }
    }
  }

  /// The text may name a class, or a member after its class.
  void pin_identifier(std::string_view text) {
    const TypeId type = class_named(text, symbols_);
    if (program_.is_input(type)) return trace_.pin(type, kPinName | kPinPackage | kPinShape);
    const size_t dot = text.rfind('.');
    const TypeId holder = class_named(text.substr(0, dot), symbols_);
    if (dot == std::string_view::npos || !program_.is_input(holder)) return;
    trace_.pin(holder, kPinName | kPinPackage | kPinShape);
    pin_members(holder, text.substr(dot + 1));
  }

  void pin_members(TypeId holder, std::string_view name) {
    for_each_member(holder, Goal::kClass, name,
                    [&](const auto& member) { trace_.pin(member.id, kPinName | kPinShape); });
  }

  /// Each string names a class or a member, maybe of a class that is passed before it.
  void follow_identifiers(const ir::Instruction& call, KnownValues& values) {
    std::vector<KnownClass> holders;
    for (const ir::ValueId operand : call.operands) {
      if (function_[function_.resolve(operand)].kind != ir::Kind::kReference) continue;
      for (const std::string& text : values.texts(operand)) {
        pin_identifier(text);
        for (const KnownClass& holder : holders) pin_members(holder.type, text);
      }
      std::ranges::copy(values.classes(operand), std::back_inserter(holders));
    }
  }

  Trace& trace_;
  Program& program_;
  dex::Symbols& symbols_;
  ir::Function function_;
  /// By a member's name, so that most instructions are passed over at once.
  IdTable<dex::StringId, uint8_t> is_of_interest_;
  /// The signatures of the members that -identifiernamestring matches. A reference may name a
  /// subclass, and pinning a name too many does no harm.
  std::unordered_set<uint64_t> identifiers_;
  MethodId user_{};
  MethodId api_{};
};

Reflection::Reflection(Trace& trace, std::span<const Match> matches)
    : search_(std::make_unique<Search>(trace, matches)) {}

Reflection::~Reflection() = default;

void Reflection::trace(const classfile::Method& method, const Code& code) {
  search_->trace(method, code);
}

}  // namespace dexlab::shrink
