// The fields of a protocol buffer, read without its schema.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/function_ref.h"

namespace dexlab::android {

struct ProtoField {
  uint32_t number = 0;
  /// Of an integer; otherwise 0.
  uint64_t value = 0;
  /// Of a string or message; otherwise empty.
  std::string_view bytes;
  /// With its tag and length.
  int64_t encoded_size = 0;
};

/// Throws an Error that names `origin` if the message is damaged.
void for_each_field(std::string_view message, std::string_view origin,
                    FunctionRef<void(const ProtoField&)> visit);

/// Follows one field number into each level of nested messages. What is absent is empty.
ProtoField field_at(std::string_view message, std::string_view origin,
                    std::initializer_list<uint32_t> path);

}  // namespace dexlab::android
