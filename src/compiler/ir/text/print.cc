#include "compiler/ir/text/print.h"

#include <fmt/core.h>

#include "formats/dex/model/method_descriptors.h"

namespace dexlab::ir {
namespace {

using dex::IndexKind;
using dex::Opcode;

std::string quoted(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    out += is_plain ? std::string(1, c) : fmt::format("\\{:02x}", static_cast<uint8_t>(c));
  }
  return out + '"';
}

std::string symbol_text(const dex::Symbols& symbols, IndexKind kind, uint32_t id) {
  switch (kind) {
    case IndexKind::kString: return quoted(symbols[dex::StringId{id}]);
    case IndexKind::kType: return std::string(symbols[dex::TypeId{id}]);
    case IndexKind::kProto: return descriptor_of(symbols, dex::ProtoId{id});
    case IndexKind::kField: {
      const dex::FieldRef& field = symbols[dex::FieldId{id}];
      return fmt::format("{}.{}:{}", symbols[field.holder], symbols[field.name],
                         symbols[field.type]);
    }
    case IndexKind::kMethod: {
      const dex::MethodRef& method = symbols[dex::MethodId{id}];
      return fmt::format("{}.{}:{}", symbols[method.holder], symbols[method.name],
                         descriptor_of(symbols, method.proto));
    }
    case IndexKind::kMethodHandle: {
      const dex::MethodHandle& handle = symbols[dex::MethodHandleId{id}];
      const IndexKind member =
          is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod;
      return fmt::format("{} {}", dex::raw(handle.kind),
                         symbol_text(symbols, member, handle.member));
    }
    default: {
      const dex::Value* site = symbols[dex::CallSiteId{id}].values;
      return symbol_text(symbols, IndexKind::kString, site[1].bits) + " " +
             symbol_text(symbols, IndexKind::kProto, site[2].bits);
    }
  }
}

class Printer {
 public:
  explicit Printer(const Function& function)
      : function_(function), symbols_(function.symbols), names_(function) {
    for (const Scope& scope : function.scopes) {
      const std::string_view type = scope.type == dex::TypeId::kNone ? "ref" : symbols_[scope.type];
      events_.emplace_back(scope.start, fmt::format("  .start {} {} {}\n", scope.variable / 4,
                                                    quoted(symbols_[scope.name]), type));
      events_.emplace_back(scope.end, fmt::format("  .end {}\n", quoted(symbols_[scope.name])));
    }
    // At one place, a scope ends before the next begins.
    std::ranges::sort(events_);
  }

  std::string run() {
    text_ = fmt::format("method {}{}\n", function_.has_receiver ? "" : "static ",
                        symbol_text(symbols_, IndexKind::kMethod, raw(function_.method)));
    for (const BlockId id : function_.order) {
      text_ += names_.block(id) + ":\n";
      for (const ValueId phi : function_.blocks[id].phis) print(phi);
      for (const ValueId value : function_.blocks[id].code) print(value);
    }
    return text_;
  }

 private:
  void print(ValueId id) {
    const Instruction& in = function_[id];
    if (in.op == Op::kAlias) return;
    for (; next_event_ < events_.size() && events_[next_event_].first <= in.origin; ++next_event_)
      text_ += events_[next_event_].second;
    text_ +=
        in.kind == Kind::kVoid ? "  " : fmt::format("  {}:{} = ", names_.value(id), type_of(in));
    const std::string_view name = kOpNames[dex::raw(in.op)];
    text_ += name.empty() ? dex::info(in.opcode).mnemonic : name;
    print_operands(in);
    if (in.op >= Op::kGoto) print_ways(in);
    if (in.variable != 0) text_ += fmt::format(" slot={}", in.variable / 4);
    if (in.hides_outcome) text_ += " hidden";
    print_position(in.origin);
    text_ += '\n';
  }

  std::string_view type_of(const Instruction& in) const {
    if (in.type != dex::TypeId::kNone) return symbols_[in.type];
    return in.is_float ? "float" : kKindNames[dex::raw(in.kind)];
  }

  void print_operands(const Instruction& in) {
    if (in.op == Op::kPhi) {
      // In the order of the blocks, as that of predecessors depends on which passes ran.
      std::vector<std::pair<std::string, ValueId>> ways;
      const ArenaVector<BlockId>& from = function_.blocks[in.block].predecessors;
      for (size_t i = 0; i < std::min<size_t>(from.size(), in.operands.size()); ++i)
        ways.emplace_back(names_.block(from[i]), in.operands[i]);
      std::ranges::sort(ways, {},
                        [](const auto& way) { return std::pair(way.first.size(), way.first); });
      for (const auto& [block, value] : ways) text_ += " " + block + " " + names_.value(value);
      return;
    }
    for (const ValueId operand : in.operands) text_ += " " + names_.value(operand);
    if (in.op == Op::kConstant || in.op == Op::kParameter) text_ += fmt::format(" {}", in.literal);
    text_ += immediate_text(symbols_, in.opcode, in.literal);
  }

  void print_ways(const Instruction& end) {
    const Block& block = function_.blocks[end.block];
    for (size_t i = 0; i < block.successors.size(); ++i) {
      if (end.op == Op::kSwitch && i != 0) text_ += fmt::format(" {}", end.keys[i - 1]);
      text_ += " " + names_.block(block.successors[i]);
    }
    for (const Catch& item : block.catches) {
      text_ +=
          fmt::format(" catch {} {}", item.type == dex::TypeId::kNone ? "any" : symbols_[item.type],
                      names_.block(item.block));
    }
  }

  void print_position(uint32_t origin) {
    for (; origin < function_.positions.size(); origin = function_.positions[origin].caller) {
      const Position& position = function_.positions[origin];
      if (position.line != kNone) text_ += fmt::format(" @{}", position.line);
      if (position.caller != kNone)
        text_ += " in " + symbol_text(symbols_, IndexKind::kMethod, raw(position.method));
    }
  }

  const Function& function_;
  const dex::Symbols& symbols_;
  const Names names_;
  /// The origins at which scopes start and end, each with its line of text.
  std::vector<std::pair<uint32_t, std::string>> events_;
  size_t next_event_ = 0;
  std::string text_;
};

}  // namespace

Names::Names(const Graph& graph)
    : graph_(graph), values_(graph.values.size(), kNone), blocks_(graph.blocks.size(), kNone) {
  uint32_t count = 0;
  graph.for_each_instruction([&](ValueId id) {
    if (graph[id].kind != Kind::kVoid && graph[id].op != Op::kAlias) values_[id] = count++;
  });
  for (uint32_t i = 0; i < graph.order.size(); ++i) blocks_[graph.order[i]] = i;
}

std::string Names::value(ValueId id) const {
  const uint32_t number = values_[graph_.resolve(id)];
  return number == kNone ? "%?" : fmt::format("%{}", number);
}

std::string Names::block(BlockId id) const {
  return blocks_[id] == kNone ? "b?" : fmt::format("b{}", blocks_[id]);
}

std::string to_text(const Function& function) { return Printer(function).run(); }

std::string immediate_text(const dex::Symbols& symbols, Opcode opcode, int64_t bits) {
  if (in_range(opcode, Opcode::kAddIntLit16, Opcode::kUshrIntLit8) ||
      in_range(opcode, Opcode::kConst4, Opcode::kConstWideHigh16)) {
    return fmt::format(" {}", bits);
  }
  if (opcode == Opcode::kFillArrayData) {
    const auto* data = std::bit_cast<const ArrayData*>(bits);
    std::string text = fmt::format(" {} {}", data->element_size, data->count);
    for (const uint16_t unit : data->units) text += fmt::format(" {}", unit);
    return text;
  }
  const dex::OpcodeInfo& info = dex::info(opcode);
  if (info.index == IndexKind::kNone) return {};
  const std::string text = " " + symbol_text(symbols, info.index, static_cast<uint32_t>(bits));
  return info.length == 4 ? text + " " + symbol_text(symbols, IndexKind::kProto, bits >> 32) : text;
}

}  // namespace dexlab::ir
