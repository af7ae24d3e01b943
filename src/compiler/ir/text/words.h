// The words of one line of the IR's text, and the numbers and symbols that they stand for.
#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::ir {

/// Each method that takes a word throws an Error if it is missing or malformed.
class Words {
 public:
  Words(std::string_view line, dex::Symbols& symbols) : rest_(line), symbols_(symbols) {}

  /// Empty at the end of the line, or at a comment.
  std::string_view peek() const;
  std::string_view take();
  /// Takes the next word if it is this one.
  bool accept(std::string_view word);

  static int64_t number(std::string_view word);
  dex::TypeId type(std::string_view word);
  uint32_t take_symbol(dex::IndexKind kind);

 private:
  dex::StringId string(std::string_view word);
  dex::ProtoId proto(std::string_view word);

  std::string_view rest_;
  dex::Symbols& symbols_;
};

}  // namespace dexlab::ir
