// Lays out DEX instructions: resolves labels, widens branches that do not reach, aligns payloads.
#pragma once

#include <vector>

#include "formats/dex/model/opcodes.h"
#include "formats/dex/model/program.h"

namespace dexlab::dex {

/// if-eq becomes if-ne, if-ltz becomes if-gez, and so on: opposite tests are neighbours.
constexpr Opcode negated(Opcode test) { return static_cast<Opcode>(raw(test) ^ 1); }

/// Reusable, through reset().
class Assembler {
 public:
  using Label = uint32_t;

  /// Starts a method, with the labels below `label_count` made but not bound.
  void reset(size_t label_count);

  Label new_label() {
    labels_.emplace_back();
    return labels_.size() - 1;
  }
  void bind(Label label) {
    labels_[label] = {static_cast<uint32_t>(units_.size()), static_cast<uint32_t>(fixups_.size())};
  }
  /// A new label, bound to the next instruction.
  Label here() {
    bind(new_label());
    return labels_.size() - 1;
  }

  void unit(uint16_t value) { units_.push_back(value); }
  void units(std::span<const uint16_t> values) {
    units_.insert(units_.end(), values.begin(), values.end());
  }
  void u32(uint32_t value) {
    unit(value);
    unit(value >> 16);
  }
  /// One code unit for a symbol's index, or two if it is `jumbo`.
  void index(IndexKind kind, uint32_t id, bool jumbo = false) {
    relocations_.push_back(Relocation{static_cast<uint32_t>(units_.size()), jumbo, kind, id});
    unit(0);
    if (jumbo) unit(0);
  }

  /// The shortest goto that reaches, of at least `least_length` code units.
  void jump(Label target, uint8_t least_length = 1);
  /// An if instruction. Out of reach, it becomes the opposite test around a goto/32.
  void branch(uint16_t first_unit, Label target);
  /// Two code units: the distance from one label to another.
  void distance(Label from, Label to);
  /// A nop, if one is needed to align a payload.
  void align();

  /// Sets the instructions and relocations of `code`.
  void finish(Code& code, Arena& arena);
  /// In code units; valid after finish().
  uint32_t address(Label label) const {
    return labels_[label].position + growth_[labels_[label].fixups_before];
  }

 private:
  /// A place in `units_`, which holds everything but the fixups.
  struct Place {
    uint32_t position = 0;
    uint32_t fixups_before = 0;
  };

  /// Code units whose number or value depends on addresses.
  struct Fixup {
    enum Kind : uint8_t { kJump, kBranch, kDistance, kAlign };
    Kind kind;
    uint8_t length;
    uint16_t first_unit;
    uint32_t position;
    Label to;
    Label from;
  };

  void add(Fixup fixup);
  void relax();
  void write_fixup(const Fixup& fixup, uint32_t at, uint16_t* out) const;

  std::vector<uint16_t> units_;
  std::vector<Relocation> relocations_;
  std::vector<Place> labels_;
  std::vector<Fixup> fixups_;
  /// The total length of the fixups before each one, and of all.
  std::vector<uint32_t> growth_;
};

}  // namespace dexlab::dex
