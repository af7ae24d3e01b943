#include "compiler/ir/build/array_initializer.h"

#include "formats/dex/model/code_size.h"

namespace dexlab::ir {
namespace {

using Jvm = classfile::Op;

struct ElementType {
  char letter;
  uint8_t size;
  Jvm constant;
  Jvm store;
};

constexpr std::array<ElementType, 8> kElementTypes = {{
    {'Z', 1, Jvm::kConstInt, Jvm::kBastore},
    {'B', 1, Jvm::kConstInt, Jvm::kBastore},
    {'S', 2, Jvm::kConstInt, Jvm::kSastore},
    {'C', 2, Jvm::kConstInt, Jvm::kCastore},
    {'I', 4, Jvm::kConstInt, Jvm::kIastore},
    {'F', 4, Jvm::kConstFloat, Jvm::kFastore},
    {'J', 8, Jvm::kConstLong, Jvm::kLastore},
    {'D', 8, Jvm::kConstDouble, Jvm::kDastore},
}};

struct Store {
  int64_t index;
  int64_t bits;
};

/// Reads one store at a time: dup, an index, a constant, and the array store.
class StoreReader {
 public:
  StoreReader(std::span<const classfile::Instruction> code, const ElementType& type)
      : code_(code), type_(type) {}

  size_t position() const { return position_; }

  bool next(Store& store) {
    size_t at = position_;
    const auto take = [&](Jvm op) -> const classfile::Instruction* {
      while (at < code_.size() && code_[at].op == Jvm::kLine) ++at;
      return at < code_.size() && code_[at].op == op ? &code_[at++] : nullptr;
    };
    if (take(Jvm::kDup) == nullptr) return false;
    const classfile::Instruction* index = take(Jvm::kConstInt);
    const classfile::Instruction* value = take(type_.constant);
    if (index == nullptr || value == nullptr || take(type_.store) == nullptr) return false;
    store = {index->number, type_.letter == 'Z' ? value->number & 1 : value->number};
    position_ = at;
    return true;
  }

 private:
  std::span<const classfile::Instruction> code_;
  const ElementType& type_;
  size_t position_ = 0;
};

}  // namespace

ArrayInitializer match_array_initializer(std::span<const classfile::Instruction> code, char element,
                                         int64_t length, Arena& arena) {
  const auto* type = std::ranges::find(kElementTypes, element, &ElementType::letter);
  if (type == kElementTypes.end()) return {};

  // Some compilers leave out the stores of zero.
  ArenaVector<Store> stores;
  StoreReader reader(code, *type);
  size_t instructions = 0;
  uint64_t size_as_stores = 0;
  for (Store store{}; reader.next(store) &&
                      store.index >= (stores.empty() ? 0 : stores.back().index + 1) &&
                      store.index < length;) {
    stores.push_back(arena, store);
    instructions = reader.position();
    size_as_stores += 2 + dex::constant_size(false, store.index) +
                      dex::constant_size(type->size == 8, store.bits);
  }
  if (stores.empty()) return {};
  const uint32_t count = stores.back().index + 1;
  const uint64_t units = ((uint64_t{count} * type->size) + 1) / 2;
  constexpr uint64_t kInstructionAndHeader = 8;
  if (units + kInstructionAndHeader > size_as_stores) return {};

  const std::span<uint16_t> payload = arena.array<uint16_t>(units);
  for (const Store& store : stores) {
    std::memcpy(reinterpret_cast<uint8_t*>(payload.data()) + (store.index * type->size),
                &store.bits, type->size);
  }
  return {arena.make<ArrayData>({type->size, count, payload}), static_cast<uint32_t>(instructions)};
}

}  // namespace dexlab::ir
