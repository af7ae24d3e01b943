// A protocol buffer as a list of fields, so that those which we do not know pass through.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::shrink::kotlin {

struct MessageField {
  uint32_t tag = 0;
  /// As the wire format numbers it.
  uint8_t wire_type = 0;
  uint64_t number = 0;
  std::string_view bytes;

  /// The one number of the field, or the many of a packed one.
  std::vector<uint64_t> numbers() const;
};

/// It borrows the bytes. Damaged ones give an Error.
class Message {
 public:
  Message() = default;
  explicit Message(std::string_view bytes);
  /// Takes a message that begins with its length off the front of `bytes`.
  static Message take_delimited(std::string_view& bytes);

  const std::vector<MessageField>& fields() const { return fields_; }
  /// Null if it is absent.
  const MessageField* find(uint32_t tag) const;
  std::optional<uint64_t> number(uint32_t tag) const;
  /// Empty if it is absent.
  Message child(uint32_t tag) const;
  /// The values of a repeated field.
  std::vector<uint64_t> numbers(uint32_t tag) const;
  std::vector<std::string_view> texts(uint32_t tag) const;

 private:
  std::vector<MessageField> fields_;
};

class MessageWriter {
 public:
  void add(const MessageField& field);
  void add_number(uint32_t tag, uint64_t number);
  void add_bytes(uint32_t tag, std::string_view bytes);
  /// Adds nothing for an empty list.
  void add_packed(uint32_t tag, std::span<const uint32_t> numbers);

  const std::string& bytes() const { return bytes_; }
  /// With the length in front.
  std::string delimited() const;

 private:
  std::string bytes_;
};

}  // namespace dexlab::shrink::kotlin
