// ART's verifier follows a lock by its register, and knows only the copies that are made while it
// is held. A method that unlocks through an earlier copy runs in the interpreter for good. So each
// monitor-exit is made to take the very value that its monitor-enter took.
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/source_search.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

/// A monitor-enter, as an item of the stack of locks that are held.
struct Lock {
  ValueId enter;
  Lock* outer;
  ArenaVector<ValueId> exits;
};

/// Empty unless all the ways to each block hold the same locks.
ArenaVector<Lock*> find_locks(Function& function) {
  Arena& arena = function.arena;
  Lock nothing_held{kNone, nullptr};
  const std::span<Lock*> held_on_entry = arena.array<Lock*>(function.blocks.size(), nullptr);
  ArenaVector<BlockId> work;
  bool is_structured = true;
  const auto reach = [&](BlockId block, Lock* held) {
    if (held_on_entry[block] == nullptr) held_on_entry[work.push_back(arena, block)] = held;
    is_structured &= held_on_entry[block] == held;
  };

  ArenaVector<Lock*> locks;
  reach(0, &nothing_held);
  while (!work.empty()) {
    const Block& block = function.blocks[work.back()];
    Lock* held = held_on_entry[work.back()];
    work.pop_back();
    // In a block with handlers, a monitor instruction is the one that throws, before it acts.
    for (const Catch& item : block.catches) reach(item.block, held);
    for (const ValueId id : block.code) {
      if (function[id].is(Opcode::kMonitorEnter)) {
        held = locks.push_back(arena, arena.make<Lock>({id, held}));
      } else if (function[id].is(Opcode::kMonitorExit)) {
        if (held == &nothing_held) return {};
        held->exits.push_back(arena, id);
        held = held->outer;
      }
    }
    for (const BlockId successor : block.successors) reach(successor, held);
  }
  return is_structured ? locks : ArenaVector<Lock*>();
}

/// Whether every exit of the lock is sure to take the object that was locked.
bool unlocks_same_object(Function& function, const Lock& lock) {
  ValueId original = function[lock.enter].operands[0];
  while (function[original].op == Op::kMove) original = function[original].operands[0];
  const Instruction& locked = function[original];
  const bool is_constant = locked.is(Opcode::kConstClass) || locked.is(Opcode::kConstString);
  SourceSearch other_object(function, [&](ValueId id) -> Clue {
    const Instruction& value = function[id];
    if (id == original ||
        (is_constant && value.is(locked.opcode) && value.literal == locked.literal))
      return {};
    if (value.op == Op::kPhi || value.op == Op::kMove) return {.sources = value.operands};
    return {.is_match = true};
  });
  return std::ranges::none_of(
      lock.exits, [&](ValueId exit) { return other_object.finds(function[exit].operands[0]); });
}

}  // namespace

void unlock_what_was_locked(Function& function) {
  for (const Lock* lock : find_locks(function)) {
    const Instruction enter = function[lock->enter];
    const auto takes_same_value = [&](ValueId exit) {
      return function[exit].operands[0] == enter.operands[0];
    };
    if (std::ranges::all_of(lock->exits, takes_same_value) || !unlocks_same_object(function, *lock))
      continue;
    // The lock gets a copy of its own, as a named local may be assigned while it is held.
    const ArenaVector<ValueId>& code = function.blocks[enter.block].code;
    const ValueId copy =
        function.insert(enter.block, std::ranges::find(code, lock->enter) - code.begin(),
                        {.op = Op::kMove,
                         .kind = Kind::kReference,
                         .operands = function.arena.copy(enter.operands)});
    enter.operands[0] = copy;
    for (const ValueId exit : lock->exits) function[exit].operands[0] = copy;
    function.lost_uses = true;
  }
}

}  // namespace dexlab::codegen
