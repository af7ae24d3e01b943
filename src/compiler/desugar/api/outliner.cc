#include "compiler/desugar/api/outliner.h"

#include "compiler/desugar/api/constructions.h"
#include "compiler/desugar/site.h"

namespace dexlab::desugar {
namespace {

constexpr std::array<bool, 256> kNamesSymbol = [] {
  std::array<bool, 256> table{};
  for (size_t i = 0; i < table.size(); ++i) {
    const auto op = static_cast<Op>(i);
    table[i] = is_invoke(op) || is_field_access(op) || has_type_operand(op);
  }
  return table;
}();

}  // namespace

void Outliner::outline(Class& cls) {
  const dex::Symbols& symbols = context_.symbols;
  const OutlinePolicy policy(context_, platform_, cls);
  for (const Method& method : cls.methods) {
    if (method.body == nullptr) continue;
    bool has_newer_constructor = false;
    for (Instruction& instruction : method.body->code) {
      if (!kNamesSymbol[dex::raw(instruction.op)] || !policy.may_move(instruction)) continue;
      // A super call must stay in its class, and a `new` moves together with its constructor call.
      if (instruction.op == Op::kInvokespecial) {
        has_newer_constructor |=
            symbols[instruction.method].name == symbols.common().init && policy.plan(instruction);
      } else if (instruction.op != Op::kNew) {
        const std::optional<OutlinePlan> plan = policy.plan(instruction);
        if (!plan) continue;
        const MethodId outline = outlines_.of(instruction, *plan);
        instruction = {.op = Op::kInvokestatic};
        instruction.method = outline;
      }
    }
    if (has_newer_constructor) outline_constructions(*method.body, policy);
  }
}

/// A null takes the place of the unfinished object, so the stack keeps its shape on every path.
void Outliner::outline_constructions(Body& body, const OutlinePolicy& policy) {
  struct Move {
    Construction construction;
    OutlinePlan plan;
  };
  const std::span<const Instruction> original = body.code.span();
  const std::span<const Move*> moves = context_.arena.array<const Move*>(original.size());
  ConstructionFinder finder(context_, body);
  for (uint32_t i = 0; i < original.size(); ++i) {
    if (original[i].op != Op::kNew || !policy.may_outline_new(original[i].type)) continue;
    const std::optional<Construction> found = finder.find(i);
    if (!found) continue;
    if (const std::optional<OutlinePlan> plan = policy.plan(original[found->call])) {
      moves[i] = moves[found->call] = context_.arena.make(Move{*found, *plan});
    }
  }

  size_t position = 0;
  Site::each(context_, body, Place::kClass, [&](Site& site) {
    const Move* move = moves[position++];
    if (move == nullptr) return;
    const Instruction instruction = site.instruction();
    Emitter code = site.replace();
    if (instruction.op == Op::kNew) {
      // A `new` initialises its class, or fails, before the arguments are computed.
      if (!move->construction.is_direct) {
        code.invoke(Op::kInvokestatic, outlines_.initialiser_of(instruction.type, move->plan));
      }
      code.add(Op::kAconstNull);
      return;
    }
    code.invoke(Op::kInvokestatic, outlines_.of(instruction, move->plan));
    if (move->construction.keeps_object) code.add(Op::kDupX2);
    code.add(Op::kPop2);
    if (move->construction.keeps_object) code.add(Op::kPop);
  });
}

}  // namespace dexlab::desugar
