// The verifier of Android 11 and 12 rejects a whole class if one of its methods returns a value
// whose class, or the declared class, does not load, unless the two are the same. A cast makes them
// the same. Other uses of such a value only fail if they run. Tested by
// programs/code/absent_classes.
#include "compiler/codegen/lower/lowering.h"
#include "compiler/ir/source_search.h"
#include "compiler/ir/types.h"
#include "compiler/program/device_classes.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

constexpr int kAndroid11 = 30;

/// The class itself, or that of an array's elements; Object in place of a primitive type.
dex::TypeId class_in(dex::Symbols& symbols, dex::TypeId type) {
  const std::string_view descriptor = symbols[type];
  if (descriptor[0] == 'L') return type;
  return descriptor.back() == ';' ? symbols.type(descriptor.substr(descriptor.find('L')))
                                  : symbols.common().object;
}

bool can_return_anything(const Function& function) {
  dex::Symbols& symbols = function.symbols;
  // Executors and others are passed as AutoCloseable on devices where they do not implement it yet.
  return class_in(symbols, function.return_type()) == symbols.common().object ||
         symbols[function.return_type()] == "Ljava/lang/AutoCloseable;";
}

bool is_doubtful(const Function& function, DeviceClasses& classes, dex::TypeId type) {
  return type != function.return_type() && type != function.holder() &&
         classes.may_be_absent(class_in(function.symbols, type), kAndroid11);
}

class ReturnCaster {
 public:
  ReturnCaster(Function& function, DeviceClasses& classes)
      : function_(function),
        symbols_(function.symbols),
        classes_(classes),
        types_(function),
        declared_(function.return_type()) {}

  void run() {
    SourceSearch doubtful(function_, [&](ValueId id) { return examine(id); });
    ArenaVector<BlockId> returns;
    for (const BlockId block : function_.order) {
      const Instruction& exit = function_.terminator(block);
      if (exit.is(Opcode::kReturnObject) && doubtful.finds(exit.operands[0]))
        returns.push_back(function_.arena, block);
    }
    if (returns.empty()) return;

    const dex::TypeId declared_class = class_in(symbols_, declared_);
    // The verifier lets any reference pass for an interface that it can load.
    if (!classes_.may_be_absent(declared_class, kAndroid11) && classes_.is_interface(declared_))
      return;
    if (!classes_.is_accessible(declared_class, function_.holder())) return;
    if (classes_.may_be_absent(declared_class, function_.options.min_api))
      return cast_unless_null(returns.span());
    for (const BlockId block : returns) cast_returned_value(block);
  }

 private:
  Clue examine(ValueId id) {
    const Instruction& value = function_[id];
    if (passes_on(value)) return {.sources = value.operands};
    // The verifier does not look past an instruction that names a class which does not load.
    if (value.op == Op::kConstant || value.op == Op::kMove || value.is(Opcode::kNewInstance) ||
        value.is(Opcode::kNewArray) || value.is(Opcode::kFilledNewArray) ||
        value.is(Opcode::kConstClass)) {
      return {};
    }
    const Type type = types_.of(id);
    return {.is_match = type.is_vague ||
                        (!type.is_null() && is_doubtful(function_, classes_, type.declared))};
  }

  void cast_returned_value(BlockId block) {
    Arena& arena = function_.arena;
    const uint32_t position = function_.blocks[block].code.size() - 1;
    const ValueId copy = function_.insert(block, position,
                                          {.op = Op::kMove,
                                           .kind = Kind::kReference,
                                           .operands = function_.terminator(block).operands,
                                           .type = declared_});
    function_.insert(
        block, position + 1,
        {.opcode = Opcode::kCheckCast, .operands = arena.list({copy}), .symbol = {raw(declared_)}});
    function_[function_.blocks[block].code.back()].operands = arena.list({copy});
  }

  /// A new block after `from`, with a copy of its return.
  BlockId add_return_block(BlockId from, Instruction exit) {
    const BlockId block = exit.block = function_.add_block();
    function_.blocks[block].predecessors.push_back(function_.arena, from);
    function_.blocks[block].code.push_back(function_.arena, function_.add(exit));
    return block;
  }

  /// A cast to a class that does not load throws even for null, the one value that it can meet.
  void cast_unless_null(std::span<const BlockId> returns) {
    Arena& arena = function_.arena;
    for (const BlockId block : std::exchange(function_.order, {})) {
      function_.order.push_back(arena, block);
      if (returns.empty() || returns.front() != block) continue;
      returns = returns.subspan(1);

      const Instruction exit = function_.terminator(block);
      const BlockId if_object = add_return_block(block, exit);
      cast_returned_value(if_object);
      const BlockId if_null = add_return_block(block, exit);
      const ValueId null =
          function_.insert(if_null, 0, {.op = Op::kConstant, .kind = Kind::kReference});
      function_[function_.blocks[if_null].code.back()].operands = arena.list({null});

      Instruction& test = function_[function_.blocks[block].code.back()];
      test.op = Op::kIf;
      test.opcode = Opcode::kIfEqz;
      test.operands = arena.copy(test.operands);
      function_.blocks[block].successors = arena.list({if_null, if_object});
      for (const BlockId added : {if_object, if_null}) function_.order.push_back(arena, added);
    }
  }

  Function& function_;
  dex::Symbols& symbols_;
  DeviceClasses& classes_;
  Types types_;
  const dex::TypeId declared_;
};

}  // namespace

void cast_returned_subtypes(Function& function, DeviceClasses& classes) {
  if (kind_of(function.symbols[function.return_type()][0]) == Kind::kReference &&
      !can_return_anything(function))
    ReturnCaster(function, classes).run();
}

bool is_safe_to_return(const Function& function, DeviceClasses& classes, dex::TypeId type) {
  return can_return_anything(function) || !is_doubtful(function, classes, type);
}

}  // namespace dexlab::codegen
