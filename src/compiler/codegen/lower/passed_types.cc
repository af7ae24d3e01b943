// The verifier cannot see that a class which the device lacks extends one that it has. If a value
// of the one is used as the other, it leaves the whole class to be verified at run time, which is
// what outlines are there to avoid. A cast to the older class, which cannot fail, settles the
// question.
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/source_search.h"
#include "compiler/program/device_classes.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;
using dex::TypeId;

/// The type that an instruction demands of an operand, or kNone.
TypeId demanded_type(const Function& function, const Instruction& user, size_t operand) {
  const dex::Symbols& symbols = function.symbols;
  if (user.is(Opcode::kThrow)) return symbols.common().throwable;
  if (user.is(Opcode::kReturnObject)) return function.return_type();
  const dex::IndexKind index = dex::info(user.opcode).index;
  if (index == dex::IndexKind::kField) {
    const dex::FieldRef& field = symbols[dex::FieldId{user.symbol.id}];
    const bool stores = user.kind == Kind::kVoid;
    return stores && operand == 0 ? field.type : field.holder;
  }
  if (!in_range(user.opcode, Opcode::kInvokeVirtual, Opcode::kInvokeInterface)) return {};
  const dex::MethodRef& method = symbols[dex::MethodId{user.symbol.id}];
  if (user.is(Opcode::kInvokeStatic)) return symbols.parameters(method.proto)[operand];
  if (operand != 0) return symbols.parameters(method.proto)[operand - 1];
  return user.is(Opcode::kInvokeVirtual) ? method.holder : TypeId::kNone;
}

class PassedCaster {
 public:
  PassedCaster(Function& function, DeviceClasses& classes)
      : function_(function), classes_(classes), api_(function.options.min_api) {}

  void run() {
    if (std::ranges::none_of(function_.values, [&](const auto& each) { return is_newer(each); }))
      return;
    find_casts();
    if (casts_.empty()) return;
    std::span<const Cast> rest = casts_.span();
    for (const BlockId block : std::exchange(function_.order, {})) {
      function_.order.push_back(function_.arena, block);
      const size_t count =
          std::ranges::find_if(rest, [&](const Cast& cast) { return cast.block != block; }) -
          rest.begin();
      if (count != 0) add_casts(block, rest.first(count));
      rest = rest.subspan(count);
    }
  }

 private:
  struct Cast {
    BlockId block;
    ValueId user;
    uint32_t operand;
    TypeId type;
  };

  bool is_newer(const Instruction& value) {
    return value.kind == Kind::kReference && value.type != TypeId::kNone &&
           classes_.is_known_newer(value.type, api_);
  }

  void find_casts() {
    SourceSearch newer(function_, [&](ValueId id) -> Clue {
      const Instruction& value = function_[id];
      if (passes_on(value)) return {.sources = value.operands};
      return {.is_match = is_newer(value) && !value.is(Opcode::kNewInstance)};
    });
    for (const BlockId block : function_.order) {
      for (const ValueId id : function_.blocks[block].code) {
        const Instruction& user = function_[id];
        for (uint32_t i = 0; i < user.operands.size(); ++i) {
          const ValueId operand = function_.resolve(user.operands[i]);
          if (function_[operand].kind != Kind::kReference || !newer.finds(operand)) continue;
          const TypeId type = demanded_type(function_, user, i);
          if (type != TypeId::kNone && classes_.is_known_old_class(type, api_))
            casts_.push_back(function_.arena, {block, id, i, type});
        }
      }
    }
  }

  /// The casts are in the order of their users.
  void add_casts(BlockId block, std::span<const Cast> casts) {
    Arena& arena = function_.arena;
    uint32_t position = 0;
    for (const Cast& cast : casts) {
      while (function_.blocks[block].code[position] != cast.user) ++position;
      const ValueId value = function_.resolve(function_[cast.user].operands[cast.operand]);
      const ValueId copy = function_.insert(block, position++,
                                            {.op = Op::kMove,
                                             .kind = Kind::kReference,
                                             .operands = arena.list({value}),
                                             .type = cast.type});
      function_.insert(block, position++,
                       {.opcode = Opcode::kCheckCast,
                        .operands = arena.list({copy}),
                        .symbol = {raw(cast.type)}});
      function_[cast.user].operands = arena.copy(function_[cast.user].operands);
      function_[cast.user].operands[cast.operand] = copy;
      if (function_.blocks[block].catches.empty()) continue;
      block = end_block_with_handlers(block, std::exchange(position, 0));
    }
  }

  /// In a try range each instruction that can throw ends a block. Returns the block of the rest.
  BlockId end_block_with_handlers(BlockId block, uint32_t position) {
    const BlockId rest = function_.split_block(block, position);
    function_.order.push_back(function_.arena, rest);
    function_.blocks[block].catches = function_.blocks[rest].catches;
    for (const Catch& handler : function_.blocks[rest].catches)
      function_.add_edge(block, handler.block, rest);
    return rest;
  }

  Function& function_;
  DeviceClasses& classes_;
  const int api_;
  ArenaVector<Cast> casts_;
};

}  // namespace

void cast_passed_subtypes(Function& function, DeviceClasses& classes) {
  PassedCaster(function, classes).run();
}

}  // namespace dexlab::codegen
