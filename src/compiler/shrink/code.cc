#include "compiler/shrink/code.h"

#include "compiler/ir/optimize/passes.h"
#include "compiler/ir/packed_graph.h"
#include "compiler/program/symbol_rewriter.h"
#include "formats/classfile/code_builder.h"

namespace dexlab::shrink {
namespace {

using dex::IndexKind;
using dex::Opcode;
using dex::ValueType;
using ir::Instruction;
using ir::Op;
using Kind = Reference::Kind;

Kind kind_of_reference(const Instruction& use) {
  switch (use.opcode) {
    case Opcode::kInvokeStatic: return Kind::kStaticCall;
    case Opcode::kInvokeDirect: return Kind::kDirectCall;
    case Opcode::kInvokeSuper: return Kind::kSuperCall;
    case Opcode::kInvokeVirtual:
    case Opcode::kInvokeInterface:
    case Opcode::kInvokePolymorphic: return Kind::kVirtualCall;
    case Opcode::kNewInstance: return Kind::kNew;
    case Opcode::kConstClass: return Kind::kClassObject;
    case Opcode::kCheckCast: return Kind::kCast;
    case Opcode::kInstanceOf: return Kind::kTest;
    case Opcode::kNewArray:
    case Opcode::kFilledNewArray: return Kind::kNewArray;
    case Opcode::kConstMethodType: return Kind::kProto;
    case Opcode::kConstMethodHandle: return Kind::kHandle;
    case Opcode::kInvokeCustom: return Kind::kCallSite;
    default: return use.kind == ir::Kind::kVoid ? Kind::kWrite : Kind::kRead;
  }
}

uint32_t size_of(const Instruction& in, const ir::Block& block) {
  switch (in.op) {
    case Op::kParameter:
    case Op::kMove:
    case Op::kGoto: return 0;
    case Op::kConstant:
      return in.literal >= -8 && in.literal < 8 && in.kind != ir::Kind::kWide ? 1 : 2;
    case Op::kPhi:
    case Op::kCaught: return 1;
    case Op::kSwitch: return 5 + (2 * block.successors.size());
    case Op::kExit: return in.is(Opcode::kThrow) ? 1 : 0;
    case Op::kInvoke: return in.kind == ir::Kind::kVoid ? 3 : 4;
    default:
      return dex::info(in.opcode).length +
             (in.is(Opcode::kFillArrayData) ? 4 + in.data->units.size() : 0);
  }
}

}  // namespace

void Code::store(ir::Function& function) {
  ir::remove_dead_code(function);
  is_debug = function.options.debug;
  keeps_references = function.options.keeps_references;
  size = 0;
  ArenaVector<Reference> found;
  const std::span<bool> is_used = function.arena.array<bool>(function.values.size());
  function.for_each_instruction([&](ir::ValueId id) {
    const Instruction& in = function[id];
    size += size_of(in, function.blocks[in.block]);
    for (const ir::ValueId operand : in.operands) is_used[operand] = true;
    const IndexKind index = dex::info(in.opcode).index;
    if (in.op == Op::kCaught && in.type != dex::TypeId::kNone) {
      found.push_back(function.arena, {Kind::kTest, false, raw(in.type)});
    } else if (index != IndexKind::kNone && index != IndexKind::kString) {
      found.push_back(function.arena,
                      {kind_of_reference(in), in.kind != ir::Kind::kVoid, in.symbol.id});
    }
    if (in.is(Opcode::kInvokePolymorphic))
      found.push_back(function.arena, {Kind::kProto, false, raw(in.symbol.proto)});
  });
  references = {found.begin(), found.end()};
  used_operands = 0;
  int position = 0;
  for (const ir::ValueId id : function.blocks[0].code) {
    if (function[id].op == Op::kParameter && position < 64)
      used_operands |= uint64_t{is_used[id]} << position++;
  }
  packed = ir::pack(function);
}

void Code::load(const classfile::Method& method, ir::Function& function) const {
  function.options.debug = is_debug;
  function.options.keeps_references = keeps_references;
  function.reset(method.id, !method.is(dex::kAccStatic));
  ir::restore(function, packed);
}

void rewrite_symbols(ir::Function& function, program::SymbolMap& map, uint64_t* next_call_site,
                     Arena& arena) {
  dex::Symbols& symbols = function.symbols;
  const auto mapped = [&](ValueType kind, uint32_t id) {
    return static_cast<uint32_t>(
        program::rewrite_value({.type = kind, .bits = id}, map, symbols, arena).bits);
  };
  const auto rewrite_type = [&](dex::TypeId& type) {
    if (type == dex::TypeId::kNone) return;
    type =
        symbols[type][0] == 'L' ? map.type(type) : dex::TypeId{mapped(ValueType::kType, raw(type))};
  };
  for (Instruction& in : function.values) {
    rewrite_type(in.type);
    uint32_t& id = in.symbol.id;
    switch (dex::info(in.opcode).index) {
      case IndexKind::kType: id = mapped(ValueType::kType, id); break;
      case IndexKind::kProto: id = mapped(ValueType::kMethodType, id); break;
      case IndexKind::kField: id = mapped(ValueType::kField, id); break;
      case IndexKind::kMethod: id = mapped(ValueType::kMethod, id); break;
      case IndexKind::kMethodHandle: id = mapped(ValueType::kMethodHandle, id); break;
      case IndexKind::kCallSite: {
        if (next_call_site == nullptr) break;
        const dex::CallSite& site = symbols[dex::CallSiteId{id}];
        const std::span<dex::Value> values = arena.copy(std::span(site.values, site.count));
        for (dex::Value& value : values) value = program::rewrite_value(value, map, symbols, arena);
        id = raw(symbols.call_site({(*next_call_site)++, values.data(), site.count}));
        break;
      }
      default: break;
    }
    if (in.is(Opcode::kInvokePolymorphic)) {
      in.symbol.proto = dex::ProtoId{mapped(ValueType::kMethodType, raw(in.symbol.proto))};
    }
  }
  for (ir::Block& block : function.blocks) {
    const std::span<ir::Catch> catches = function.arena.copy(block.catches);
    for (ir::Catch& each : catches) rewrite_type(each.type);
    block.catches = catches;
  }
  for (ir::Scope& scope : function.scopes) rewrite_type(scope.type);
}

void give_throwing_body(classfile::Method& method, const dex::Symbols& symbols, Arena& arena) {
  method.access &= ~(dex::kAccAbstract | dex::kAccNative | dex::kAccSynchronized);
  method.body = arena.make<classfile::Body>();
  method.body->max_locals = 1 + dex::parameter_words(symbols.shorty(symbols[method.id].proto));
  classfile::CodeBuilder code(*method.body, arena);
  code.add(classfile::Op::kAconstNull);
  code.add(classfile::Op::kAthrow);
}

}  // namespace dexlab::shrink
