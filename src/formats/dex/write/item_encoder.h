// Encodes the items of a DEX file that hold indices.
#pragma once

#include "formats/dex/write/file_index.h"
#include "support/byte_buffer.h"

namespace dexlab::dex {

/// Each function appends one item to `out`, which the caller has aligned.
class ItemEncoder {
 public:
  ItemEncoder(const FileIndex& index, ByteBuffer& out) : index_(index), out_(out) {}

  /// What follows the instructions of a code item. Returns the number of its try items.
  uint16_t tries(const Code& code);
  void debug_info(const DebugInfo& debug);
  void type_list(std::span<const TypeId> types);
  void annotation(const Annotation& annotation);
  void array(std::span<const Value> values);
  void value(const Value& value);

 private:
  void handlers(std::span<const Handler> handlers);
  void annotation_body(TypeId type, std::span<const Value> elements);
  void number(ValueType type, uint64_t bits, unsigned size);

  const FileIndex& index_;
  ByteBuffer& out_;
};

}  // namespace dexlab::dex
