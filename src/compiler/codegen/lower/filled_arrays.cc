// An array that is made and then filled in order, before anything else sees it, becomes one
// filled-new-array.
#include "compiler/codegen/lower/lowering.h"

namespace dexlab::codegen {
namespace {

using dex::Opcode;

/// Each element takes a register, and the frame should stay within reach of most instructions.
constexpr uint32_t kMostElements = 200;

struct Filling {
  /// The stores so far; room for all of them.
  std::span<ValueId> stores;
  uint32_t count = 0;
};

class ArrayFiller {
 public:
  explicit ArrayFiller(Function& function)
      : function_(function),
        symbols_(function.symbols),
        fillings_(function.arena.array<Filling*>(function.values.size(), nullptr)) {}

  void run() {
    for (const BlockId block : function_.order) {
      for (const ValueId id : function_.blocks[block].code) visit(id);
    }
  }

 private:
  void visit(ValueId id) {
    const Instruction& instruction = function_[id];
    const bool is_store = instruction.is(Opcode::kAput) || instruction.is(Opcode::kAputObject);
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      const ValueId operand = instruction.operands[i] = function_.resolve(instruction.operands[i]);
      if (!is_store || i != 1) fillings_[operand] = nullptr;
    }
    if (is_store && fillings_[instruction.operands[1]] != nullptr) add_store(id);
    if (instruction.is(Opcode::kNewArray)) begin_filling(id);
  }

  void begin_filling(ValueId array) {
    const Instruction& length = function_[function_[array].operands[0]];
    if (length.op != Op::kConstant || length.literal < 1 || length.literal > kMostElements) return;
    const std::string_view type = symbols_[function_[array].type];
    const bool is_allowed = type == "[Ljava/lang/String;" ? Target(function_).has_filled_strings()
                            : kind_of(type[1]) == Kind::kReference
                                ? !Target(function_).avoids_filled_object_arrays()
                                : type == "[I";
    if (!is_allowed) return;
    fillings_[array] =
        function_.arena.make<Filling>({function_.arena.allocate<ValueId>(length.literal)});
  }

  /// filled-new-array makes no store check, and ART before API 35 mishandles subtypes.
  bool fits(const Instruction& element, std::string_view element_type) const {
    return element.op == Op::kConstant || element_type == "I" ||
           element_type == "Ljava/lang/Object;" || element_type == symbols_[element.type];
  }

  void add_store(ValueId id) {
    const Instruction& store = function_[id];
    const ValueId array = store.operands[1];
    Filling& filling = *fillings_[array];
    const Instruction& element = function_[store.operands[0]];
    const Instruction& index = function_[store.operands[2]];
    // A long list needs its elements in a row, which is free only if they are made for it.
    const bool is_placeable =
        filling.stores.size() <= kMostListedRegisters ||
        (element.block == store.block && store.operands[0] > store.operands[2]);
    if (store.block != function_[array].block || index.op != Op::kConstant ||
        index.literal != filling.count || !is_placeable ||
        !fits(element, symbols_[function_[array].type].substr(1))) {
      fillings_[array] = nullptr;
      return;
    }
    filling.stores[filling.count++] = id;
    if (filling.count == filling.stores.size()) finish(array, filling.stores);
  }

  /// The last store becomes the array.
  void finish(ValueId array, std::span<ValueId> stores) {
    const ValueId last = stores.back();
    for (ValueId& item : stores) {
      const ValueId store = std::exchange(item, function_[item].operands[0]);
      if (store != last) function_.replace(store, last);
    }
    Instruction& filled = function_[last];
    filled.op = Op::kInvoke;
    filled.opcode = Opcode::kFilledNewArray;
    filled.kind = Kind::kReference;
    filled.operands = stores;
    filled.type = function_[array].type;
    filled.symbol = {raw(filled.type)};
    function_.replace(array, last);
  }

  Function& function_;
  const dex::Symbols& symbols_;
  /// By value, for a new array that nothing has read.
  std::span<Filling*> fillings_;
};

}  // namespace

void fill_new_arrays(Function& function) { ArrayFiller(function).run(); }

}  // namespace dexlab::codegen
