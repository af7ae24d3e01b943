// A subroutine can be left by a jump or an exception as well as by ret, so its extent is not a
// range. Code that several open subroutines can reach belongs to the outermost of them.
#include "formats/classfile/read/subroutines.h"

#include <map>
#include <vector>

#include "formats/classfile/code_builder.h"
#include "formats/classfile/control_flow.h"

namespace dexlab::classfile {
namespace {

/// Nested subroutines multiply, so a small method could otherwise fill all memory.
constexpr size_t kMaxWork = 8'000'000;

class Inliner {
 public:
  Inliner(Body& body, const ByteReader& place, Arena& arena)
      : old_(body),
        body_(body),
        place_(place),
        arena_(arena),
        out_(body, arena),
        positions_(body.label_count) {
    for (uint32_t i = 0; i < old_.code.size(); ++i) {
      if (old_.code[i].op == Op::kLabel) positions_[old_.code[i].label] = i;
    }
    body.code = {};
    body.exception_ranges = {};
    body.locals = {};
  }

  void run() {
    calls_.push_back({.entry = 0, .reach = &reach_from(0), .first_label = 0});
    for (size_t call = 0; call < calls_.size(); ++call) copy(call);
  }

 private:
  static constexpr size_t kNoCall = ~size_t{0};

  /// One copy of a subroutine, or the method itself.
  struct Call {
    size_t caller = kNoCall;
    uint32_t entry;
    const std::vector<bool>* reach;
    /// The copy has labels of its own, from this one on.
    Label first_label;
    Label return_label = 0;
  };

  void spend(size_t work) {
    if ((work_ += work) > kMaxWork)
      place_.fail("jsr subroutines are too many or nested too deeply");
  }

  const std::vector<bool>& reach_from(uint32_t entry) {
    std::vector<bool>& reached = reaches_[entry];
    if (!reached.empty()) return reached;
    reached.resize(old_.code.size());
    for (std::vector<uint32_t> work = {entry}; !work.empty();) {
      const uint32_t at = work.back();
      work.pop_back();
      if (at == reached.size() || reached[at]) continue;
      reached[at] = true;
      spend(1 + (old_.exception_ranges.size() / 8));
      const Instruction& instruction = old_.code[at];
      if (falls_through(instruction.op)) work.push_back(at + 1);
      for_each_target(instruction, [&](Label label) { work.push_back(positions_[label]); });
      for (const ExceptionRange& range : old_.exception_ranges) {
        if (instruction.op < Op::kLabel && positions_[range.start] < at &&
            at < positions_[range.end]) {
          work.push_back(positions_[range.handler]);
        }
      }
    }
    return reached;
  }

  size_t owner(size_t call, uint32_t at) const {
    size_t outermost = kNoCall;
    for (; call != kNoCall; call = calls_[call].caller) {
      if ((*calls_[call].reach)[at]) outermost = call;
    }
    return outermost;
  }

  Label target(size_t call, Label label) const {
    return calls_[owner(call, positions_[label])].first_label + label;
  }

  void copy(size_t call) {
    spend(old_.code.size());
    const Label first = calls_[call].first_label;
    bool flows_on = false;
    for (uint32_t at = 0; at < old_.code.size(); ++at) {
      const Instruction& instruction = old_.code[at];
      const bool owned = owner(call, at) == call;
      if (instruction.op == Op::kLabel) {
        if (flows_on && !owned) out_.branch(Op::kGoto, target(call, instruction.label));
        out_.place(first + instruction.label);
      } else if (owned) {
        copy_instruction(call, instruction);
      }
      flows_on = owned && falls_through(instruction.op);
    }
    if (flows_on) place_.fail("control falls off the end of the code");

    for (const ExceptionRange& range : old_.exception_ranges) {
      if (!(*calls_[call].reach)[positions_[range.handler]]) continue;
      body_.exception_ranges.push_back(arena_, {first + range.start, first + range.end,
                                                target(call, range.handler), range.type});
    }
    for (LocalVariable local : old_.locals) {
      local.start += first;
      local.end += first;
      body_.locals.push_back(arena_, local);
    }
  }

  void copy_instruction(size_t call, Instruction instruction) {
    if (instruction.op == Op::kJsr) {
      enter(call, instruction.label);
      return;
    }
    if (instruction.op == Op::kRet) {
      out_.branch(Op::kGoto, return_label(call, instruction.slot));
      return;
    }
    if (instruction.op == Op::kSwitch) {
      const std::span<SwitchCase> cases = arena_.copy(instruction.table->cases);
      spend(cases.size());
      for (SwitchCase& item : cases) item.target = target(call, item.target);
      instruction.table =
          arena_.make<Switch>({target(call, instruction.table->default_target), cases});
    } else if (instruction.op == Op::kGoto || is_conditional(instruction.op)) {
      instruction.label = target(call, instruction.label);
    }
    out_.add(instruction);
  }

  void enter(size_t caller, Label subroutine) {
    const uint32_t entry = positions_[subroutine];
    for (size_t open = caller; open != kNoCall; open = calls_[open].caller) {
      if (calls_[open].entry == entry) place_.fail("a jsr subroutine calls itself");
    }
    const Label return_label = body_.new_label();
    calls_.push_back({caller, entry, &reach_from(entry), body_.label_count, return_label});
    body_.label_count += old_.label_count;
    spend(old_.label_count);
    // A null stands for the return address, which nothing needs any more.
    out_.add(Op::kAconstNull);
    out_.branch(Op::kGoto, target(calls_.size() - 1, subroutine));
    out_.place(return_label);
  }

  /// A ret may leave several subroutines at once; the slot of the address tells which.
  Label return_label(size_t call, uint32_t slot) const {
    if (call == 0) place_.fail("there is a ret outside any subroutine");
    for (size_t open = call; open != 0; open = calls_[open].caller) {
      const auto* first =
          std::find_if(old_.code.begin() + calls_[open].entry, old_.code.end(),
                       [](const Instruction& item) { return item.op < Op::kLabel; });
      const bool stores_address_first = first != old_.code.end() && first->op == Op::kAstore;
      if (!stores_address_first || first->slot == slot) return calls_[open].return_label;
    }
    place_.fail("a ret uses local {}, which holds no return address", slot);
  }

  const Body old_;
  Body& body_;
  const ByteReader& place_;
  Arena& arena_;
  CodeBuilder out_;
  std::vector<uint32_t> positions_;
  std::map<uint32_t, std::vector<bool>> reaches_;
  std::vector<Call> calls_;
  size_t work_ = 0;
};

}  // namespace

void inline_subroutines(Body& body, const ByteReader& place, Arena& arena) {
  Inliner(body, place, arena).run();
}

}  // namespace dexlab::classfile
