// Reads the encoded values of a DEX file into the program model.
#pragma once

#include "formats/dex/read/linked_file.h"

namespace dexlab::dex {

/// For one thread; several may read one file.
class ValueReader {
 public:
  ValueReader(const LinkedFile& linked, Arena& arena) : linked_(linked), arena_(arena) {}

  /// An encoded_array, and an encoded_annotation as a Value.
  std::span<const Value> read_array(ByteReader& reader, int depth = 0);
  Value read_annotation(ByteReader& reader, int depth = 0);

  /// As LinkedFile::charge(). Threads share the file's budget, so this charges it in batches.
  void charge(size_t bytes) {
    constexpr size_t kBatch = 64 << 10;
    charged_ += bytes;
    if (charged_ - passed_on_ >= kBatch)
      linked_.charge(charged_ - std::exchange(passed_on_, charged_));
  }
  size_t charged() const { return charged_; }

 private:
  std::span<Value> allocate_values(size_t count);
  Value read_value(ByteReader& reader, int depth);

  const LinkedFile& linked_;
  Arena& arena_;
  size_t charged_ = 0;
  size_t passed_on_ = 0;
};

}  // namespace dexlab::dex
