// Members that one class declares or inherits get the same new name if they had the same signature,
// and different names if not. So every reference resolves, and every call selects, as before. The
// lack of overloads also lets methods share their line tables.
#include <tsl/robin_map.h>

#include <bit>
#include <map>

#include "compiler/shrink/describe.h"
#include "compiler/shrink/rename/disjoint_sets.h"
#include "compiler/shrink/rename/name_sequence.h"
#include "compiler/shrink/rename/names.h"
#include "compiler/shrink/signature_hash.h"
#include "formats/keep_rules/configuration.h"
#include "support/error.h"

namespace dexlab::shrink {
namespace {

using classfile::Class;
using dex::StringId;
using dex::TypeId;

/// A set of positions in the sequence of names.
using NameSet = std::vector<uint64_t>;

template <typename Member>
class MemberNamer {
 public:
  using Id = decltype(Member::id);
  static constexpr bool kIsMethod = std::is_same_v<Member, classfile::Method>;

  MemberNamer(const Trace& trace, const Names& names, IdTable<Id, StringId>& new_names)
      : trace_(trace),
        program_(trace.program),
        symbols_(trace.symbols),
        classes_(program_.classes()),
        new_names_(new_names),
        has_mapping_(!names.mapped_names.empty()),
        subtypes_(classes_.size()) {
    for (uint32_t i = 0; i < classes_.size(); ++i) {
      numbers_[classes_[i]->type()] = i + 1;
      first_members_.push_back(members_.size());
      for (const Member& member : members_of(*classes_[i]->cls)) {
        if (!is_initialiser(member)) members_.push_back({&member, i});
      }
    }
    first_members_.push_back(members_.size());
    for (const StringId name : trace.unresolved_names) is_reserved_[name] = 1;
    for (const StringId name : names.mapped_names) is_reserved_[name] = 1;
  }

  void run(bool renames) {
    DisjointSets sets(members_.size());
    for (uint32_t i = 0; i < classes_.size(); ++i) join_visible_members(i, sets);
    std::vector<std::vector<uint32_t>> groups(members_.size());
    for (uint32_t i = 0; i < members_.size(); ++i) groups[sets.find(i)].push_back(i);
    for (std::vector<uint32_t>& group : groups) {
      if (!group.empty() && try_to_give_fixed_name(group, renames)) group.clear();
    }
    used_names_.resize(classes_.size());
    for (const std::vector<uint32_t>& group : groups) {
      if (!group.empty()) give_name(group, first_free_name(group));
    }
    if (has_mapping_) refuse_clashes();
  }

 private:
  struct Entry {
    const Member* member;
    uint32_t holder;
    /// The name that code outside the program expects, or kNone.
    StringId demanded{};
  };

  static std::span<const Member> members_of(const Class& cls) {
    if constexpr (kIsMethod) {
      return cls.methods.span();
    } else {
      return cls.fields.span();
    }
  }

  StringId name_of(const Member& member) const { return symbols_[member.id].name; }
  bool is_initialiser(const Member& member) const {
    return kIsMethod && symbols_[name_of(member)].starts_with('<');
  }

  void join_visible_members(uint32_t index, DisjointSets& sets) {
    visible_.clear();
    const std::span<const TypeId> supertypes = program_.supertypes(*classes_[index]);
    for (const TypeId type : supertypes) {
      const uint32_t number = numbers_.get(type);
      if (number == 0) continue;
      subtypes_[number - 1].push_back(index);
      for (uint32_t i = first_members_[number - 1]; i < first_members_[number]; ++i) {
        const auto [found, is_new] =
            visible_.try_emplace(program::signature_of(symbols_[members_[i].member->id]), i);
        if (!is_new) sets.join(found->second, i);
      }
    }
    for (const TypeId type : supertypes) {
      if (numbers_.get(type) == 0) meet_library_class(type);
    }
  }

  void meet_library_class(TypeId type) {
    const classfile::Definition cls = program_.find(type, classfile::Detail::kMembers);
    if (!cls) {
      if (!trace_.may_be_on_device(type)) return;
      for (const auto& [signature, i] : visible_) {
        const Member& member = *members_[i].member;
        if (kIsMethod && member.is(dex::kAccPublic | dex::kAccProtected) &&
            !member.is(dex::kAccStatic)) {
          members_[i].demanded = name_of(member);
        }
      }
      return;
    }
    for (const Member& member : members_of(*cls.cls)) {
      const StringId mapped = new_names_.get(member.id);
      is_reserved_[name_of(member)] = 1;
      const auto found = visible_.find(program::signature_of(symbols_[member.id]));
      if (kIsMethod && found != visible_.end()) {
        members_[found->second].demanded = mapped == StringId::kNone ? name_of(member) : mapped;
      }
    }
  }

  /// What the library demands comes first, then -applymapping, then the rules.
  bool try_to_give_fixed_name(std::span<const uint32_t> group, bool renames) {
    StringId demanded{};
    StringId mapped{};
    bool is_pinned = !renames;
    for (const uint32_t i : group) {
      const Id id = members_[i].member->id;
      if (members_[i].demanded != StringId::kNone) demanded = members_[i].demanded;
      if (mapped == StringId::kNone) mapped = new_names_.get(id);
      is_pinned |= trace_.is_pinned(id, kPinName);
    }
    StringId name = demanded != StringId::kNone ? demanded : mapped;
    if (name == StringId::kNone && is_pinned) name = name_of(*members_[group[0]].member);
    if (name == StringId::kNone) return false;
    is_reserved_[name] = 1;
    give_name(group, name);
    return true;
  }

  void give_name(std::span<const uint32_t> group, StringId name) {
    for (const uint32_t i : group) new_names_[members_[i].member->id] = name;
  }

  /// Also marks that name as used.
  StringId first_free_name(std::span<const uint32_t> group) {
    taken_.clear();
    for (const uint32_t i : group) {
      for (const uint32_t subtype : subtypes_[members_[i].holder]) {
        const NameSet& used = used_names_[subtype];
        if (taken_.size() < used.size()) taken_.resize(used.size());
        for (size_t word = 0; word < used.size(); ++word) taken_[word] |= used[word];
      }
    }
    taken_.push_back(0);
    const auto free = std::ranges::find_if(taken_, [](uint64_t word) { return ~word != 0; });
    const size_t word = free - taken_.begin();
    const int bit = std::countr_one(*free);
    for (const uint32_t i : group) {
      for (const uint32_t subtype : subtypes_[members_[i].holder]) {
        NameSet& used = used_names_[subtype];
        if (used.size() <= word) used.resize(word + 1);
        used[word] |= uint64_t{1} << bit;
      }
    }
    return name_at((64 * word) + bit);
  }

  StringId name_at(size_t position) {
    while (sequence_.size() <= position) {
      const StringId name =
          symbols_.string(short_name(next_name_++, trace_.rules.member_dictionary, true));
      if (std::exchange(is_reserved_[name], 1) == 0) sequence_.push_back(name);
    }
    return sequence_[position];
  }

  /// A mapping that was made for another version of the program can give two members one name.
  void refuse_clashes() const {
    for (ProgramClass* cls : classes_) {
      std::map<uint64_t, Id> owners;
      for (const TypeId type : program_.supertypes(*cls)) {
        const uint32_t number = numbers_.get(type);
        if (number == 0) continue;
        for (uint32_t i = first_members_[number - 1]; i < first_members_[number]; ++i) {
          const Member& member = *members_[i].member;
          // Other members can hide one another, as references name the classes that declare them.
          if (type != cls->type() && (!kIsMethod || member.is(dex::kAccPrivate | dex::kAccStatic)))
            continue;
          auto renamed = symbols_[member.id];
          renamed.name = new_names_.get(member.id);
          const Id other = owners.emplace(program::signature_of(renamed), member.id).first->second;
          if (symbols_[other].name == name_of(member)) continue;
          fail("-applymapping gives the name '{}' to both {} and {}", symbols_[renamed.name],
               describe(Item::of(other), symbols_), describe(Item::of(member.id), symbols_));
        }
      }
    }
  }

  const Trace& trace_;
  const Program& program_;
  dex::Symbols& symbols_;
  const std::vector<ProgramClass*>& classes_;
  IdTable<Id, StringId>& new_names_;
  const bool has_mapping_;
  IdTable<TypeId, uint32_t> numbers_;
  std::vector<Entry> members_;
  /// These three are by class. A class is among its own subtypes.
  std::vector<uint32_t> first_members_;
  std::vector<std::vector<uint32_t>> subtypes_;
  std::vector<NameSet> used_names_;
  /// A name that anything keeps is given to nothing else. That costs no more than a letter.
  IdTable<StringId, uint8_t> is_reserved_;
  std::vector<StringId> sequence_;
  size_t next_name_ = 0;
  tsl::robin_map<uint64_t, uint32_t, SignatureHash> visible_;
  NameSet taken_;
};

}  // namespace

void name_members(const Trace& trace, bool renames, Names& names) {
  trace.program.host().for_each("Name members", 2, [&](size_t task, unsigned, Arena&) {
    if (task == 0) {
      MemberNamer<classfile::Method>(trace, names, names.methods).run(renames);
    } else {
      MemberNamer<classfile::Field>(trace, names, names.fields).run(renames);
    }
  });
}

}  // namespace dexlab::shrink
