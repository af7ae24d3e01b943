// The IR as text, for dumps and tests. docs/ir.md describes the form, and parse.h reads it.
#pragma once

#include <string>

#include "compiler/ir/function.h"

namespace dexlab::ir {

/// Values and blocks are numbered in the order of the code, so equal graphs print alike.
class Names {
 public:
  explicit Names(const Graph& graph);

  std::string value(ValueId id) const;
  std::string block(BlockId id) const;

 private:
  const Graph& graph_;
  std::vector<uint32_t> values_;
  std::vector<uint32_t> blocks_;
};

std::string to_text(const Function& function);

/// What an instruction holds beside its operands, from the bits of its union: a literal, a symbol
/// or an array's data. Each word follows a space.
std::string immediate_text(const dex::Symbols& symbols, dex::Opcode opcode, int64_t bits);

/// The words for the instructions that have no DEX opcode, by Op.
constexpr std::array<std::string_view, 13> kOpNames = {
    "", "parameter", "phi", "const", "move", "caught", "line", "", "", "goto", "", "switch", ""};

/// The words for a result whose class is not known, by Kind.
constexpr std::array<std::string_view, 4> kKindNames = {"", "single", "wide", "ref"};

}  // namespace dexlab::ir
