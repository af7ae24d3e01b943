// A graph while it is being compiled, with what passes need to know of its method and its class.
// A worker has one, and uses it again for each method.
#pragma once

#include <optional>
#include <string>

#include "compiler/ir/graph.h"
#include "compiler/ir/library.h"
#include "compiler/ir/options.h"
#include "compiler/ir/own_members.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::ir {

/// Where a named local is visible, in origins.
struct Scope {
  uint32_t start;
  uint32_t end;
  uint32_t variable;
  /// kNone if the scope only keeps an object alive, and is not shown to debuggers.
  dex::StringId name{};
  dex::TypeId type{};
  /// The generic type, or kNone.
  dex::StringId signature{};
  /// For a parameter that is visible from the start: its first register among the arguments.
  uint32_t argument = kNone;
};

/// What a method's code has, so that passes which would find nothing are skipped.
enum Content : uint16_t {
  kArithmetic = 1,
  kBooleanStores = 1 << 1,
  kByteElements = 1 << 2,
  kCasts = 1 << 3,
  kInstanceTests = 1 << 4,
  kInterfaceCalls = 1 << 5,
  kMonitors = 1 << 6,
  kNewArrays = 1 << 7,
  kNewStrings = 1 << 8,
  kNewStringBuilders = 1 << 9,
  kSelfCalls = 1 << 10,
  kSwitches = 1 << 11,
  kAnyContent = (1 << 12) - 1,
};

struct Function : Graph {
  Function(dex::Symbols& symbols, const Options& options)
      : symbols(symbols), library(symbols), options(options) {}

  /// Empties everything, for the next method.
  void reset(dex::MethodId id, bool takes_receiver) {
    clear();
    method = id;
    has_receiver = takes_receiver;
    ins = dex::parameter_words(symbols.shorty(symbols[id].proto)) + (has_receiver ? 1 : 0);
    contents = 0;
    scopes = {};
  }

  dex::TypeId holder() const { return symbols[method].holder; }
  dex::TypeId return_type() const { return symbols[symbols[method].proto].return_type; }

  bool has(unsigned any_of_contents) const { return (contents & any_of_contents) != 0; }

  /// Whether the value is that of a named local which some instruction assigns to.
  bool may_change(ValueId id) const {
    return values[id].variable != 0 && store_counts[values[id].variable / 4] != 0;
  }

  /// Empty for a named local too: a debugger may change one, so it is never taken for granted.
  std::optional<int64_t> constant(ValueId id) const {
    const Instruction& value = values[resolve(id)];
    if (value.op != Op::kConstant || value.variable != 0) return std::nullopt;
    return value.literal;
  }

  /// The registers that a call's arguments take.
  uint32_t argument_words(const Instruction& invoke) const {
    uint32_t words = 0;
    for (const ValueId operand : invoke.operands) words += width(values[operand].kind);
    return words;
  }

  dex::Symbols& symbols;
  const Library library;
  Options options;
  OwnMembers own_members;
  /// If set, the text of the code is added to it after each pass.
  std::string* dump = nullptr;

  dex::MethodId method{};
  bool has_receiver = false;
  /// The registers of the arguments, the receiver included.
  uint32_t ins = 0;
  unsigned contents = 0;
  std::span<Scope> scopes;
  /// For each slot of the JVM's frame: how many instructions write it, up to two.
  std::span<const uint8_t> store_counts;
};

}  // namespace dexlab::ir
