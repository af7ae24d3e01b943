#include "compiler/codegen/registers/occupancy.h"

namespace dexlab::codegen {

void Occupancy::grow(uint32_t registers) {
  for (uint32_t reg = registers_; reg < std::min(registers, kGroup); ++reg)
    rows_[reg] = arena_.array<uint64_t>(words_).data();
  while (kGroup * (cells_.size() + 1) < registers)
    cells_.push_back(arena_, arena_.array<uint64_t>(kMostCells).data());
  registers_ = registers;
}

uint64_t Occupancy::taken_in(uint32_t group, const LiveRange* ranges, uint64_t wanted) const {
  const uint64_t* cells = cells_[group - 1];
  uint64_t taken = 0;
  for (; ranges != nullptr; ranges = ranges->next) {
    const uint32_t first = ranges->from >> cell_shift_;
    const uint32_t last = (ranges->to - 1) >> cell_shift_;
    uint32_t cell = std::clamp(crowded_cell_, first, last);
    for (uint32_t left = last + 1 - first; left != 0;
         --left, cell = cell == last ? first : cell + 1) {
      taken |= cells[cell];
      if ((taken & wanted) != wanted) continue;
      crowded_cell_ = cell;
      return taken;
    }
  }
  return taken;
}

uint32_t Occupancy::next_free_in_cells(uint32_t reg, const LiveRange* ranges) const {
  for (; reg < registers_; reg = align_up(reg + 1, kGroup)) {
    const uint64_t wanted = kAll << (reg % kGroup);
    const uint64_t free = wanted & ~taken_in(reg / kGroup, ranges, wanted);
    if (free != 0) return (reg / kGroup * kGroup) + std::countr_zero(free);
  }
  return reg;
}

void Occupancy::take_in_cells(uint32_t reg, const LiveRange* ranges) {
  uint64_t* cells = cells_[(reg / kGroup) - 1];
  for (; ranges != nullptr; ranges = ranges->next) {
    const uint32_t last = (ranges->to - 1) >> cell_shift_;
    for (uint32_t cell = ranges->from >> cell_shift_; cell <= last; ++cell)
      cells[cell] |= uint64_t{1} << (reg % kGroup);
  }
}

}  // namespace dexlab::codegen
