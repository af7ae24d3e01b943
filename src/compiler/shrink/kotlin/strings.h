// The string table of a class's metadata: the annotation's d2, and the records at the start of d1
// that say how to read each entry. Text is in modified UTF-8.
#pragma once

#include <map>

#include "compiler/shrink/kotlin/message.h"

namespace dexlab::shrink::kotlin {

/// A class's name is as in "a/b/Outer.Inner".
struct TableString {
  std::string text;
  /// Set for the name of a local or anonymous class.
  bool is_local = false;

  auto operator<=>(const TableString&) const = default;
};

std::vector<TableString> read_strings(const Message& records,
                                      std::span<const std::string_view> stored);

class StringTableWriter {
 public:
  /// These keep their numbers.
  explicit StringTableWriter(std::span<const TableString> first);

  uint32_t add(const TableString& string, bool is_class_name);

  MessageWriter records() const;
  const std::vector<std::string>& stored() const { return stored_; }

 private:
  struct Record {
    std::optional<uint32_t> predefined;
    bool is_descriptor = false;

    bool operator==(const Record&) const = default;
  };

  uint32_t append(const TableString& string, bool is_class_name);

  std::map<TableString, uint32_t> numbers_;
  std::vector<std::string> stored_;
  std::vector<Record> records_;
  std::vector<uint32_t> local_;
};

/// Whether the name means something to Kotlin itself, whatever becomes of a class of that name.
bool is_built_in(std::string_view class_name);
/// "La/b/Outer$Inner;".
std::string plain_descriptor(std::string_view class_name);
/// What readers take the class to be in a JVM signature that the metadata leaves out.
std::string implied_descriptor(std::string_view class_name);

}  // namespace dexlab::shrink::kotlin
