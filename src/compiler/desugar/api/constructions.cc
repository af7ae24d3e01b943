#include "compiler/desugar/api/constructions.h"

#include "compiler/desugar/site.h"
#include "formats/classfile/control_flow.h"
#include "formats/classfile/stack_effect.h"

namespace dexlab::desugar {
namespace {

constexpr size_t kDeepestNesting = 64;

bool is_quiet(const Instruction& instruction) {
  const Op op = instruction.op;
  if (op == Op::kIdiv || op == Op::kLdiv || op == Op::kIrem || op == Op::kLrem) return false;
  return in_range(op, Op::kNop, Op::kAload) || in_range(op, Op::kPop, Op::kLxor) ||
         in_range(op, Op::kI2l, Op::kDcmpg) || in_range(op, Op::kConstInt, Op::kConstString) ||
         op == Op::kLine;
}

}  // namespace

ConstructionFinder::ConstructionFinder(Context& context, const Body& body)
    : context_(context),
      code_(body.code.span()),
      positions_(context.arena.array<uint32_t>(body.label_count)),
      visitors_(context.arena.array<uint32_t>(code_.size())),
      steps_left_(kDeepestNesting * code_.size()) {
  for (uint32_t i = 0; i < code_.size(); ++i) {
    if (code_[i].op == Op::kLabel) positions_[code_[i].label] = i;
  }
}

std::optional<Construction> ConstructionFinder::find(uint32_t allocation) {
  const dex::Symbols& symbols = context_.symbols;
  const bool keeps_object = allocation + 1 < code_.size() && code_[allocation + 1].op == Op::kDup;
  const uint32_t first = allocation + (keeps_object ? 2 : 1);
  std::optional<uint32_t> call;
  bool is_direct = true;

  // A handler starts with an empty stack, so only the ordinary ways need following.
  for (std::vector<Step> work = {{first, 0}}; !work.empty();) {
    const Step step = work.back();
    work.pop_back();
    if (step.position >= code_.size() || steps_left_ == 0) return std::nullopt;
    --steps_left_;
    if (std::exchange(visitors_[step.position], allocation + 1) == allocation + 1) continue;

    const Instruction& instruction = code_[step.position];
    const auto [taken, given] = classfile::stack_effect(instruction, symbols);
    if (taken > step.depth) {
      const bool constructs = instruction.op == Op::kInvokespecial && taken == step.depth + 1 &&
                              symbols[instruction.method].name == symbols.common().init &&
                              symbols[instruction.method].holder == code_[allocation].type;
      if (!constructs || call) return std::nullopt;
      call = step.position;
      continue;
    }
    is_direct &= is_quiet(instruction);
    const uint32_t depth = step.depth - taken + given;
    if (classfile::falls_through(instruction.op)) work.push_back({step.position + 1, depth});
    classfile::for_each_target(instruction, [&](Label target) {
      work.push_back({positions_[target], depth});
    });
  }
  if (!call) return std::nullopt;
  return Construction{allocation, *call, keeps_object, is_direct};
}

}  // namespace dexlab::desugar
