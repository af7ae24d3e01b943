#include "compiler/codegen/registers/registers.h"

#include <limits>

#include "compiler/codegen/registers/local_liveness.h"
#include "compiler/codegen/registers/occupancy.h"
#include "compiler/codegen/registers/webs.h"

namespace dexlab::codegen {
namespace {

/// One attempt at giving every web a register.
class Assignment {
 public:
  Assignment(Function& function, const LiveRanges& live, const Webs& webs)
      : function_(function),
        live_(live),
        webs_(webs),
        ins_(function.ins),
        occupancy_(live.end, function.arena),
        registers_(function.arena.array<uint32_t>(webs.webs.size(), kNone)),
        range_start_(function.arena.allocate<uint32_t>(
            webs.range_calls.empty() ? 0 : function.values.size())) {}

  uint32_t locals() const { return std::max(occupancy_.registers(), ins_) - ins_; }

  /// For a frame in which every instruction reaches every register.
  void assign_freely() {
    for (uint32_t web = 0; web < registers_.size() && at(web).argument != kNone; ++web)
      assign(web, at(web).argument);
    for (const ValueId call : webs_.range_calls) place_range_call(call);
    for (uint32_t web = 0; web < registers_.size(); ++web) assign_first_fit(web);
  }

  /// For a frame of about `expected_locals` and the arguments, which is too large for that. The low
  /// registers go to the webs that need them most often for the time that they would hold them.
  void assign_by_need(uint32_t expected_locals) {
    first_usable_ = ins_;
    // Even if the receiver is copied down, no range call may gather its arguments there.
    if (keeps_receiver(function_)) occupancy_.take(0, 1, at(0).ranges);
    uint32_t parameters = 0;
    while (parameters < registers_.size() && at(parameters).argument != kNone) ++parameters;
    // Each parameter that is copied down pushes the others up.
    for (uint32_t web = parameters; web-- != 0;) {
      if (is_worth_copying_down(at(web), expected_locals + at(web).argument + at(web).width - 1)) {
        expected_locals += at(web).width;
      } else {
        assign(web, at(web).argument);
      }
    }

    struct Need {
      float density;
      uint32_t web;
    };
    const std::span<Need> needs = function_.arena.allocate<Need>(registers_.size());
    for (uint32_t web = 0; web < needs.size(); ++web) needs[web] = {need_of(at(web)), web};
    std::ranges::sort(needs, {},
                      [](const Need& need) { return std::pair(-need.density, need.web); });
    for (const Need& need : needs) {
      if (at(need.web).narrow_uses != 0 || at(need.web).is_lock) assign_first_fit(need.web);
    }
    for (const ValueId call : webs_.range_calls) place_range_call(call);
    for (const Need& need : needs) assign_first_fit(need.web);
  }

  Allocation result() const {
    const auto to_registers = [&](std::span<uint32_t> webs) {
      for (uint32_t& web : webs) {
        if (web != kNone) web = registers_[web];
      }
      return webs;
    };
    return {to_registers(webs_.of_value), to_registers(webs_.of_scope), range_start_, locals()};
  }

 private:
  const Web& at(uint32_t web) const { return webs_.webs[web]; }

  static bool is_worth_copying_down(const Web& web, uint32_t expected_register) {
    constexpr uint32_t kMarginForScratch = 16;
    if (web.is_lock && expected_register + kMarginForScratch >= kByteRegisters) return true;
    if (expected_register < kNarrowRegisters) return false;
    return web.narrow_uses + (expected_register >= kByteRegisters ? web.other_uses : 0) > 1;
  }

  static float need_of(const Web& web) {
    if (web.is_lock) return std::numeric_limits<float>::infinity();
    uint32_t length = 0;
    for (const LiveRange* range = web.ranges; range != nullptr; range = range->next)
      length += range->to - range->from;
    return static_cast<float>((4 * web.narrow_uses) + web.other_uses) /
           static_cast<float>(length * web.width);
  }

  void assign(uint32_t web, uint32_t reg) {
    registers_[web] = reg;
    occupancy_.take(reg, at(web).width, at(web).ranges);
  }

  /// The last argument and the first local are not neighbours in the frame.
  bool is_contiguous(uint32_t first, uint32_t count) const {
    return first >= ins_ || first + count <= ins_;
  }

  /// A parameter's value stays where it arrived, or is copied to a local on entry.
  uint32_t lowest_for(const Web& web) const { return web.argument != kNone ? ins_ : first_usable_; }

  bool fits(uint32_t web, uint32_t reg) const {
    const Web& item = at(web);
    return reg >= lowest_for(item) && is_contiguous(reg, item.width) &&
           occupancy_.is_free(reg, item.width, item.ranges);
  }

  bool half_overlaps_partner(uint32_t web, uint32_t reg) const {
    if (at(web).width == 1 || !Target(function_).avoids_overlapping_longs()) return false;
    return std::ranges::any_of(at(web).hints, [&](uint32_t partner) {
      return registers_[partner] != kNone &&
             (registers_[partner] + 1 == reg || registers_[partner] == reg + 1);
    });
  }

  void assign_first_fit(uint32_t web) {
    if (registers_[web] != kNone) return;
    for (const uint32_t partner : at(web).hints) {
      const uint32_t reg = registers_[partner];
      if (reg == kNone || reg >= ins_ + kNarrowRegisters - kUsualScratch || !fits(web, reg))
        continue;
      assign(web, reg);
      return;
    }
    const Web& item = at(web);
    uint32_t reg = occupancy_.next_free(lowest_for(item), item.ranges);
    while (item.width == 2 && (!fits(web, reg) || half_overlaps_partner(web, reg)))
      reg = occupancy_.next_free(reg + 1, item.ranges);
    assign(web, reg);
  }

  /// The moves that a call needs if its arguments begin at `start`; kNone if they cannot.
  uint32_t moves_for(const Instruction& call, const LiveRange& moment, uint32_t start) const {
    uint32_t moves = 0;
    for (const ValueId operand : call.operands) {
      const uint32_t web = webs_.of_value[operand];
      if (registers_[web] != start) {
        if (!occupancy_.is_free(start, at(web).width, &moment)) return kNone;
        if (registers_[web] != kNone || !fits(web, start)) ++moves;
      }
      start += at(web).width;
    }
    return moves;
  }

  /// Computes as many arguments as it can straight into their places, and reserves the other places
  /// for the moment of the call.
  void place_range_call(ValueId id) {
    const Instruction& call = function_[id];
    const LiveRange moment{live_.positions[id], live_.positions[id] + 1, nullptr};
    const uint32_t words = function_.argument_words(call);
    const uint32_t top = ins_ + locals();
    uint32_t best = top;
    uint32_t least_cost = kNone;
    for (uint32_t start = 0; start <= top && least_cost != 0; ++start) {
      if (!is_contiguous(start, words)) continue;
      const uint32_t moves = moves_for(call, moment, start);
      if (moves == kNone) continue;
      // A larger frame costs nothing while four bits still reach all of its registers.
      const uint32_t growth =
          start + words > std::max(top, kNarrowRegisters) ? start + words - top : 0;
      const uint32_t cost = (4 * moves) + growth;
      if (cost < least_cost) best = start;
      least_cost = std::min(cost, least_cost);
    }

    range_start_[id] = best;
    for (const ValueId operand : call.operands) {
      const uint32_t web = webs_.of_value[operand];
      if (registers_[web] == kNone && fits(web, best)) assign(web, best);
      occupancy_.take(best, at(web).width, &moment);
      best += at(web).width;
    }
  }

  static constexpr uint32_t kUsualScratch = 2;

  Function& function_;
  const LiveRanges& live_;
  const Webs& webs_;
  const uint32_t ins_;
  /// In a large frame the arguments are out of most instructions' reach, and are not reused.
  uint32_t first_usable_ = 0;
  Occupancy occupancy_;
  /// By web.
  std::span<uint32_t> registers_;
  std::span<uint32_t> range_start_;
};

LiveRanges find_all_ranges(Function& function) {
  if (function.scopes.empty()) return find_live_ranges(function);
  const LocalLiveness locals(function);
  LiveRanges live = find_live_ranges(function);
  live.of_variable = locals.find_ranges(live);
  return live;
}

}  // namespace

Allocation allocate_registers(Function& function) {
  if (const std::optional<Allocation> simple = allocate_straight_line(function)) return *simple;
  const LiveRanges live = find_all_ranges(function);
  const Webs webs = coalesce(function, live);
  Assignment free(function, live, webs);
  free.assign_freely();
  if (function.ins + free.locals() <= kNarrowRegisters || free.locals() == 0) return free.result();

  Assignment constrained(function, live, webs);
  constrained.assign_by_need(free.locals() + 2);
  return constrained.result();
}

}  // namespace dexlab::codegen
