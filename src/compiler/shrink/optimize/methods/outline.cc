#include "compiler/shrink/optimize/methods/outline.h"

#include <map>

#include "compiler/shrink/optimize/methods/joinings.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::shrink {
namespace {

using dex::MethodId;
using dex::Opcode;
using dex::TypeId;
using ir::Function;
using ir::kNone;

// In code units.
constexpr int kNewExceptionSize = 5;
constexpr int kOutlineOverhead = 40;

class Outliner {
 public:
  explicit Outliner(World& world) : world_(world), symbols_(world.symbols) {}

  void run() {
    find_called_methods();
    host_ = find_host();
    if (host_ == nullptr) return;
    std::vector<std::vector<Use>> uses(world_.methods.size());
    world_.edit_code(
        "Find outlines", [&](const MethodFacts& each) { return joins_strings(each); },
        [&](MethodFacts& each, Function& function, Arena&) {
          for (const Joining& joining : find_joinings(world_, function))
            uses[&each - world_.methods.data()].push_back(use_of(joining, function));
          return false;
        });
    choose(uses);
    world_.edit_code(
        "Call outlines",
        [&](const MethodFacts& each) { return !uses[&each - world_.methods.data()].empty(); },
        [&](MethodFacts&, Function& function, Arena&) {
          for (const Joining& joining : find_joinings(world_, function)) replace(joining, function);
          return true;
        });
    for (const MethodId id : made_) {
      host_->methods.push_back(world_.program.arena(), make_outline(id));
      world_.program.mark_synthesized(id);
    }
  }

 private:
  /// An outline is known by its prototype.
  struct Use {
    dex::ProtoId text;
    /// kNone unless it ends in an exception.
    dex::ProtoId exception;
    int gain;
  };

  /// What this step has inlined everywhere is dead, and must not count.
  void find_called_methods() {
    for (const MethodFacts& each : world_.methods) {
      for (const Reference& use :
           each.code == nullptr ? std::span<const Reference>() : each.code->references) {
        if (use.is_call()) is_called_[use.method()] = 1;
      }
    }
  }

  bool is_alive(const MethodFacts& method) const {
    return method.is_open || method.is_named_indirectly || is_called_.get(method.id()) != 0;
  }

  /// A class that is cheap to load, and that nothing inspects.
  classfile::Class* find_host() const {
    classfile::Class* found = nullptr;
    for (const ClassFacts& each : world_.classes) {
      classfile::Class& cls = *each.own->cls;
      const auto stays = [&](const classfile::Method& method) {
        return world_[method.id]->calls > 1 && is_alive(*world_[method.id]);
      };
      const auto is_bound = [&](const classfile::Method& method) {
        return world_[method.id]->code != nullptr && world_[method.id]->code->summary.is_bound;
      };
      if (each.is_exposed || each.own->supertypes.size() != 2 || !each.initialisers.empty() ||
          !cls.is(dex::kAccPublic) || cls.is_interface() ||
          std::ranges::none_of(cls.methods, stays) || std::ranges::any_of(cls.methods, is_bound))
        continue;
      if (each.own->is_synthesized) return &cls;
      if (found == nullptr || cls.methods.size() < found->methods.size()) found = &cls;
    }
    return found;
  }

  /// The next trace must still see the names that reflection is given.
  bool joins_strings(const MethodFacts& method) const {
    const auto takes_names = [&](const Reference& each) {
      return world_.trace.takes_names.get(each.is_call() ? Item::of(each.method())
                                                         : Item::of(each.field())) != 0;
    };
    const auto is_member = [](const Reference& each) { return each.is_call() || each.is_field(); };
    return !method.code->is_debug && is_alive(method) &&
           world_.switches.allows(Pass::kOutline, method.id()) &&
           std::ranges::any_of(method.code->references,
                               [&](const Reference& each) {
                                 return each.kind == Reference::Kind::kNew &&
                                        each.type() == builder_;
                               }) &&
           std::ranges::none_of(method.code->references, [&](const Reference& each) {
             return is_member(each) && takes_names(each);
           });
  }

  Use use_of(const Joining& joining, const Function& function) const {
    return {symbols_.proto(symbols_.common().string, joining.types),
            joining.exception == kNone
                ? dex::ProtoId::kNone
                : symbols_.proto(symbols_[method_of(function[joining.exception])].holder,
                                 joining.types),
            joining.gain};
  }

  /// First those with exceptions, which must pay for themselves by what they add to the others.
  void choose(std::span<const std::vector<Use>> uses) {
    std::map<dex::ProtoId, int> gains;
    const auto add = [&](dex::ProtoId proto, int gain) {
      const int cost = kOutlineOverhead + (kCallSize * std::ssize(symbols_.parameters(proto)));
      if ((gains[proto] += gain) <= cost || outlines_.get(proto) != MethodId::kNone) return;
      const dex::StringId name = world_.program.fresh_name(symbols_.string("join"));
      made_.push_back(outlines_[proto] = symbols_.method({host_->type, name, proto}));
    };
    for (const std::vector<Use>& list : uses) {
      for (const Use& use : list) {
        if (use.exception != dex::ProtoId::kNone) add(use.exception, kNewExceptionSize);
      }
    }
    for (const std::vector<Use>& list : uses) {
      for (const Use& use : list) {
        if (outlines_.get(use.exception) == MethodId::kNone) add(use.text, use.gain);
      }
    }
  }

  void replace(const Joining& joining, Function& function) const {
    const Use use = use_of(joining, function);
    const bool throws = outlines_.get(use.exception) != MethodId::kNone;
    const MethodId outline = outlines_.get(throws ? use.exception : use.text);
    if (outline == MethodId::kNone) return;
    const ValueId result = throws ? joining.exception : joining.steps.back();
    if (throws) {
      remove(function, function[result].operands[0]);
      function[result + 1].operands[0] = result;
    }
    for (const ValueId step : joining.steps) {
      if (step != result) remove(function, step);
    }
    // An outline is marked as synthesized, so retracing shows its frame as that of the call.
    function[result] = {
        .op = ir::Op::kInvoke,
        .opcode = Opcode::kInvokeStatic,
        .kind = ir::Kind::kReference,
        .origin = function[joining.caller == kNone ? result : joining.caller].origin,
        .block = function[result].block,
        .operands = function.arena.copy(std::span<const ValueId>(joining.parts)),
        .symbol = {raw(outline)},
        .type = symbols_[symbols_[outline].proto].return_type};
  }

  classfile::Method make_outline(MethodId id) const {
    using classfile::Op;
    Arena& arena = world_.program.arena();
    const classfile::Method method{{dex::kAccPublic | dex::kAccStatic | dex::kAccSynthetic},
                                   id,
                                   arena.make<classfile::Body>()};
    classfile::CodeBuilder code(*method.body, arena);
    const dex::ProtoId proto = symbols_[id].proto;
    const std::string_view builder = symbols_[builder_];
    const TypeId result = symbols_[proto].return_type;
    const bool throws = result != symbols_.common().string;
    if (throws) {
      code.add(Op::kNew, result);
      code.add(Op::kDup);
    }
    code.add(Op::kNew, builder_);
    code.add(Op::kDup);
    code.invoke(Op::kInvokespecial, symbols_.method(builder, "<init>", "()V"));
    uint32_t slot = 0;
    for (const TypeId type : symbols_.parameters(proto)) {
      const char letter = symbols_[type][0];
      code.load(letter, std::exchange(slot, slot + (dex::is_wide(letter) ? 2 : 1)));
      code.invoke(Op::kInvokevirtual, symbols_.method({builder_, symbols_.string("append"),
                                                       symbols_.proto(builder_, {&type, 1})}));
    }
    code.invoke(Op::kInvokevirtual, symbols_.method(builder, "toString", "()Ljava/lang/String;"));
    if (throws) {
      code.invoke(Op::kInvokespecial,
                  symbols_.method(symbols_[result], "<init>", "(Ljava/lang/String;)V"));
    }
    code.return_value('L');
    return method;
  }

  World& world_;
  dex::Symbols& symbols_;
  const TypeId builder_ = symbols_.type("Ljava/lang/StringBuilder;");
  classfile::Class* host_ = nullptr;
  IdTable<MethodId, uint8_t> is_called_;
  IdTable<dex::ProtoId, MethodId> outlines_;
  std::vector<MethodId> made_;
};

}  // namespace

void outline_strings(World& world) { Outliner(world).run(); }

}  // namespace dexlab::shrink
