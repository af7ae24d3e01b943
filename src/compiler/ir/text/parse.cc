#include "compiler/ir/text/parse.h"

#include <map>

#include "compiler/ir/text/print.h"
#include "compiler/ir/text/words.h"
#include "support/error.h"
#include "support/split.h"

namespace dexlab::ir {
namespace {

using dex::IndexKind;
using dex::Opcode;

void set_operation(Instruction& in, std::string_view name) {
  if (const auto* op = std::ranges::find(kOpNames, name); op != kOpNames.end()) {
    in.op = static_cast<Op>(op - kOpNames.begin());
    return;
  }
  const auto* info = std::ranges::find(dex::kOpcodes, name, &dex::OpcodeInfo::mnemonic);
  if (info == dex::kOpcodes.end()) fail("'{}' is not an operation", name);
  in.opcode = static_cast<Opcode>(info - dex::kOpcodes.begin());
  if (name.starts_with("invoke-") || in.is(Opcode::kFilledNewArray)) in.op = Op::kInvoke;
  if (name.starts_with("if-")) in.op = Op::kIf;
  if (name.starts_with("return") || in.is(Opcode::kThrow)) in.op = Op::kExit;
}

class Parser {
 public:
  explicit Parser(Function& function) : function_(function), arena_(function.arena) {}

  void read_line(Words words) {
    if (words.peek().empty()) return;
    if (!has_method_) {
      read_method(words);
    } else if (words.peek().ends_with(':')) {
      const std::string_view label = words.take();
      function_.order.push_back(arena_, block_named(label.substr(0, label.size() - 1)));
    } else if (words.peek().starts_with('.')) {
      read_scope(words);
    } else {
      read_instruction(words);
    }
    if (!words.peek().empty()) fail("'{}' is not expected here", words.peek());
  }

  void finish() {
    if (function_.order.empty()) fail("there is no code");
    for (const auto& [name, id] : values_) {
      if (function_[id].block == kNone) fail("{} is not defined", name);
    }
    for (const auto& [name, id] : blocks_) {
      if (function_.blocks[id].code.empty()) fail("{} has no code", name);
    }
    for (const BlockId id : function_.order) {
      function_.for_each_successor(id, [&](BlockId successor) {
        ArenaVector<BlockId>& from = function_.blocks[successor].predecessors;
        if (from.empty() || from.back() != id) from.push_back(arena_, id);
      });
    }
    for (const auto& [phi, ways] : phi_ways_) {
      ArenaVector<ValueId> operands;
      for (const BlockId from : function_.blocks[function_[phi].block].predecessors) {
        if (ways.contains(from)) operands.push_back(arena_, ways.at(from));
      }
      function_[phi].operands = operands.span();
    }
    function_.scopes = scopes_.span();
    function_.store_counts = store_counts_.span();
  }

 private:
  void read_method(Words& words) {
    if (!words.accept("method")) fail("the text must begin with 'method'");
    const bool is_static = words.accept("static");
    function_.reset(dex::MethodId{words.take_symbol(IndexKind::kMethod)}, !is_static);
    function_.contents = kAnyContent;
    has_method_ = true;
  }

  BlockId block_named(std::string_view name) {
    if (!name.starts_with('b')) fail("'{}' is not a block", name);
    if (!blocks_.contains(name)) blocks_[name] = function_.add_block();
    return blocks_[name];
  }

  ValueId value_named(std::string_view name) {
    if (!name.starts_with('%')) fail("'{}' is not a value", name);
    if (!values_.contains(name)) values_[name] = function_.add({});
    return values_[name];
  }

  uint32_t use_slot(std::string_view number) {
    const auto slot = static_cast<uint16_t>(Words::number(number));
    while (store_counts_.size() <= slot) store_counts_.push_back(arena_, 0);
    return slot;
  }

  void read_scope(Words& words) {
    const uint32_t origin = function_.positions.size();
    if (words.accept(".end")) {
      const dex::StringId name{words.take_symbol(IndexKind::kString)};
      for (Scope& scope : scopes_) {
        if (scope.name == name) scope.end = std::min(scope.end, origin);
      }
    } else if (words.accept(".start")) {
      const uint32_t slot = use_slot(words.take());
      const dex::StringId name{words.take_symbol(IndexKind::kString)};
      Instruction typed;
      set_type(typed, words.take(), words);
      scopes_.push_back(arena_,
                        {origin, kNone, variable_number(slot, typed.kind), name, typed.type});
    }
  }

  static void set_type(Instruction& in, std::string_view name, Words& words) {
    in.is_float = name == "float";
    const auto* kind =
        std::find(kKindNames.begin() + 1, kKindNames.end(), in.is_float ? "single" : name);
    if (kind == kKindNames.end()) in.type = words.type(name);
    in.kind =
        kind == kKindNames.end() ? kind_of(name[0]) : static_cast<Kind>(kind - kKindNames.begin());
  }

  void read_instruction(Words& words) {
    if (function_.order.empty()) fail("an instruction comes before the first block");
    Instruction in{.block = function_.order.back()};
    ValueId id = kNone;
    if (words.peek().starts_with('%')) {
      const std::string_view result = words.take();
      const size_t colon = result.find(':');
      if (colon == std::string_view::npos || !words.accept("=")) fail("expected '%NAME:TYPE ='");
      id = value_named(result.substr(0, colon));
      if (function_[id].block != kNone) fail("{} is defined twice", result.substr(0, colon));
      set_type(in, result.substr(colon + 1), words);
    } else {
      id = function_.add({});
    }
    set_operation(in, words.take());
    while (in.op == Op::kPhi && words.peek().starts_with('b')) {
      const BlockId from = block_named(words.take());
      phi_ways_[id][from] = value_named(words.take());
    }
    ArenaVector<ValueId> operands;
    while (words.peek().starts_with('%')) operands.push_back(arena_, value_named(words.take()));
    in.operands = operands.span();
    read_immediates(in, words);
    if (in.op >= Op::kGoto) read_ways(in, words);
    if (words.peek().starts_with("slot=")) {
      const uint32_t slot = use_slot(words.take().substr(std::size("slot")));
      in.variable = variable_number(slot, in.kind);
      if (in.op > Op::kPhi) store_counts_[slot] = std::min(store_counts_[slot] + 1, 2);
    }
    in.hides_outcome = words.accept("hidden");
    in.origin = read_position(words);
    function_[id] = in;
    Block& block = function_.blocks[in.block];
    (in.op == Op::kPhi ? block.phis : block.code).push_back(arena_, id);
  }

  void read_immediates(Instruction& in, Words& words) {
    const dex::OpcodeInfo& info = dex::info(in.opcode);
    if (in.op == Op::kConstant || in.op == Op::kParameter ||
        in_range(in.opcode, Opcode::kAddIntLit16, Opcode::kUshrIntLit8)) {
      in.literal = Words::number(words.take());
    } else if (in.is(Opcode::kFillArrayData)) {
      ArrayData data{static_cast<uint16_t>(Words::number(words.take())),
                     static_cast<uint32_t>(Words::number(words.take()))};
      ArenaVector<uint16_t> units;
      while (2 * uint64_t{units.size()} < uint64_t{data.count} * data.element_size)
        units.push_back(arena_, Words::number(words.take()));
      data.units = units.span();
      in.data = arena_.make(data);
    } else if (info.index != IndexKind::kNone) {
      in.symbol.id = words.take_symbol(info.index);
      if (info.length == 4) in.symbol.proto = dex::ProtoId{words.take_symbol(IndexKind::kProto)};
    }
  }

  void read_ways(Instruction& in, Words& words) {
    ArenaVector<BlockId> successors;
    ArenaVector<int32_t> keys;
    while (words.peek().starts_with('b')) {
      successors.push_back(arena_, block_named(words.take()));
      if (in.op == Op::kSwitch && words.peek().find_first_of("-0123456789") == 0)
        keys.push_back(arena_, Words::number(words.take()));
    }
    if (in.op == Op::kSwitch) {
      if (keys.size() + 1 != successors.size())
        fail("each way of a switch but the first needs a key");
      in.keys = keys.data();
    }
    ArenaVector<Catch> catches;
    while (words.accept("catch")) {
      const dex::TypeId type = words.accept("any") ? dex::TypeId::kNone : words.type(words.take());
      catches.push_back(arena_, {type, block_named(words.take())});
    }
    function_.blocks[in.block].successors = successors.span();
    function_.blocks[in.block].catches = catches.span();
  }

  uint32_t read_position(Words& words) {
    const uint32_t origin = function_.positions.size();
    Position position{kNone, function_.method};
    if (words.peek().starts_with('@')) position.line = Words::number(words.take().substr(1));
    if (words.accept("in")) {
      position.method = dex::MethodId{words.take_symbol(IndexKind::kMethod)};
      position.caller = origin + 1;
    }
    function_.positions.push_back(position);
    if (position.caller != kNone) read_position(words);
    return origin;
  }

  Function& function_;
  Arena& arena_;
  bool has_method_ = false;
  std::map<std::string_view, ValueId> values_;
  std::map<std::string_view, BlockId> blocks_;
  /// By phi, then by predecessor.
  std::map<ValueId, std::map<BlockId, ValueId>> phi_ways_;
  ArenaVector<Scope> scopes_;
  ArenaVector<uint8_t> store_counts_;
};

}  // namespace

void parse(std::string_view text, Function& function) {
  function.clear();
  Parser parser(function);
  size_t number = 0;
  const std::vector<std::string> lines = split(std::string(text), '\n');
  for (const std::string& line : lines) {
    ++number;
    try {
      parser.read_line({line, function.symbols});
    } catch (const Error& error) {
      fail("line {}: {}", number, error.what());
    }
  }
  parser.finish();
}

}  // namespace dexlab::ir
