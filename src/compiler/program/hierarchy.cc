#include "compiler/program/hierarchy.h"

#include <tsl/robin_set.h>

#include <memory>

#include "formats/dex/model/descriptors.h"

namespace dexlab::program {
namespace {

using classfile::Class;
using classfile::Definition;
using classfile::Detail;
using dex::TypeId;

/// Up to this length, scanning a list is quicker than indexing it.
constexpr size_t kShortList = 32;

/// A queue that takes each type only once.
class TypeQueue {
 public:
  explicit TypeQueue(TypeId first) { add(first); }

  void add(TypeId type) {
    if (type == TypeId::kNone) return;
    const auto first_types = std::span(first_).first(std::min(size_, kShortList));
    if (std::ranges::find(first_types, type) != first_types.end()) return;
    if (size_ < kShortList) {
      first_[size_++] = type;
      return;
    }
    if (!later_) later_ = std::make_unique<Later>();
    if (!later_->seen.insert(type).second) return;
    later_->types.push_back(type);
    ++size_;
  }

  bool empty() const { return next_ == size_; }
  TypeId take() {
    const size_t index = next_++;
    return index < kShortList ? first_[index] : later_->types[index - kShortList];
  }

 private:
  struct Later {
    std::vector<TypeId> types;
    tsl::robin_set<TypeId> seen;
  };

  /// Nearly every search ends within these, and so allocates nothing.
  std::array<TypeId, kShortList> first_;
  std::unique_ptr<Later> later_;
  size_t size_ = 0;
  size_t next_ = 0;
};

}  // namespace

bool Hierarchy::any_superclass(TypeId type, Detail detail, Matcher matches) const {
  for (TypeQueue queue(type); !queue.empty();) {
    const TypeId next = queue.take();
    const Definition found = find(next, detail);
    if (matches(next, found)) return true;
    if (found) queue.add(found->superclass);
  }
  return false;
}

bool Hierarchy::any_supertype(TypeId type, Detail detail, Matcher matches) const {
  return any_supertype(type, detail, matches, [](TypeId) { return false; });
}

bool Hierarchy::any_supertype(TypeId type, Detail detail, Matcher matches,
                              FunctionRef<bool(TypeId)> skips) const {
  for (TypeQueue queue(type); !queue.empty();) {
    const TypeId next = queue.take();
    if (skips(next)) continue;
    const Definition found = find(next, detail);
    if (matches(next, found)) return true;
    if (!found) continue;
    queue.add(found->superclass);
    for (const TypeId interface : found->interfaces) queue.add(interface);
  }
  return false;
}

bool Hierarchy::is_subclass(TypeId type, TypeId ancestor) const {
  return any_superclass(type, Detail::kHeader,
                        [&](TypeId each, Definition) { return each == ancestor; });
}

bool Hierarchy::in_same_package(TypeId a, TypeId b) const {
  return dex::package_of(symbols_[a]) == dex::package_of(symbols_[b]);
}

template <typename Member>
const Member* Hierarchy::find_member(TypeId type, const ArenaVector<Member>& members,
                                     Memo<MemberIndex>& indexes, uint64_t signature) const {
  const auto key_of = [&](const Member& member) { return signature_of(symbols_[member.id]); };
  if (members.size() <= kShortList) {
    const Member* found = std::ranges::find(members, signature, key_of);
    return found == members.end() ? nullptr : found;
  }
  // Members have the same positions at every level of detail, so one index serves them all.
  const MemberIndex& index = indexes.get(type, [&](MemberIndex& made) {
    made.reserve(members.size());
    for (uint32_t i = 0; i < members.size(); ++i) made.emplace_back(key_of(members[i]), i);
    std::ranges::sort(made);
  });
  const auto found = std::ranges::lower_bound(index, std::pair(signature, 0U));
  return found != index.end() && found->first == signature ? &members[found->second] : nullptr;
}

const classfile::Method* Hierarchy::declared_method(const Class& cls, uint64_t signature) const {
  return find_member(cls.type, cls.methods, method_indexes_, signature);
}

const classfile::Field* Hierarchy::declared_field(const Class& cls, uint64_t signature) const {
  return find_member(cls.type, cls.fields, field_indexes_, signature);
}

}  // namespace dexlab::program
