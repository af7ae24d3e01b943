// The value of each of the JVM's locals while SSA is built. Every edge keeps the locals as they
// were, and a method can have thousands of both. So they are kept in chunks, which are copied on
// writing.
#pragma once

#include "compiler/ir/instruction.h"
#include "support/arena.h"

namespace dexlab::ir {

class Locals {
 public:
  /// As many as a word of a BitRow has.
  static constexpr uint32_t kChunk = 64;

  /// Later changes do not reach it. Chunks at one address have the same values.
  struct Snapshot {
    ValueId** chunks;

    ValueId operator[](uint32_t slot) const { return chunks[slot / kChunk][slot % kChunk]; }
  };

  /// All are kNone at first.
  Locals(uint32_t count, Arena& arena)
      : arena_(arena),
        chunk_size_(std::min(count, kChunk)),
        copied_in_(arena.array<uint32_t>((count + kChunk - 1) / kChunk)),
        now_{arena.allocate<ValueId*>(copied_in_.size()).data()} {
    for (size_t i = 0; i < copied_in_.size(); ++i)
      now_.chunks[i] = arena.array<ValueId>(chunk_size_, kNone).data();
  }

  ValueId operator[](uint32_t slot) const { return now_[slot]; }

  void set(uint32_t slot, ValueId value) {
    if (copied_in_[slot / kChunk] != epoch_) copy_chunk(slot / kChunk);
    now_.chunks[slot / kChunk][slot % kChunk] = value;
  }

  Snapshot snapshot() {
    ++epoch_;
    return now_;
  }

  void restore(Snapshot snapshot) {
    ++epoch_;
    now_ = snapshot;
  }

 private:
  void copy_chunk(uint32_t index) {
    if (std::exchange(table_copied_in_, epoch_) != epoch_)
      now_.chunks = arena_.copy(std::span(now_.chunks, copied_in_.size())).data();
    now_.chunks[index] = arena_.copy(std::span(now_.chunks[index], chunk_size_)).data();
    copied_in_[index] = epoch_;
  }

  Arena& arena_;
  const uint32_t chunk_size_;
  /// What was copied in the present epoch is in no snapshot, and may be written.
  uint32_t epoch_ = 0;
  uint32_t table_copied_in_ = 0;
  const std::span<uint32_t> copied_in_;
  Snapshot now_;
};

}  // namespace dexlab::ir
