#include "compiler/program/api/platform.h"

#include <fmt/format.h>

#include "formats/dex/model/descriptors.h"

namespace dexlab::program {
namespace {

using classfile::Definition;
using classfile::Detail;
using dex::TypeId;

bool is_from_program(Definition found) {
  return found && found.source != classfile::Source::kLibrary;
}

}  // namespace

uint8_t Platform::find_standing(TypeId type) const {
  const std::string_view descriptor = symbols_[type];
  const std::string_view element = descriptor.substr(descriptor.find_first_not_of('['));
  const ApiIndex::Class* entry =
      element.starts_with('L') ? index_.find(dex::internal_name(element)) : nullptr;
  if (entry == nullptr) return kNotListed;
  const auto supplies = [&](const std::string& start) { return element.starts_with(start); };
  if (std::ranges::any_of(supplied_, supplies)) return kSupplied;
  entries_.put(type, index_.number_of(*entry));
  return std::min(kLevelZero + entry->level(), kHighest);
}

bool Platform::is_in_program(TypeId type) const {
  return is_from_program(hierarchy_.find(type, Detail::kHeader));
}

MemberKey Platform::key_of(const dex::MethodRef& method) const {
  const uint32_t descriptor = descriptor_keys_.get(method.proto, [&] {
    fmt::memory_buffer text;
    text.push_back('(');
    for (const TypeId type : symbols_.parameters(method.proto)) text.append(symbols_[type]);
    text.push_back(')');
    text.append(symbols_[symbols_[method.proto].return_type]);
    return descriptor_key({text.data(), text.size()});
  });
  return member_key(symbols_[method.name], descriptor);
}

MemberKey Platform::key_of(const dex::FieldRef& field) const {
  return member_key(symbols_[field.name], descriptor_key({}));
}

const Platform::Frontier& Platform::frontier_of(TypeId type) const {
  return frontiers_.get(type, [&](Frontier& frontier) {
    const auto is_listed = [&](TypeId each) {
      const ApiIndex::Class* entry = entry_of(each);
      if (entry != nullptr) frontier.classes.push_back(entry);
      return entry != nullptr || each == symbols_.common().object || is_supplied(each);
    };
    const auto is_unknown = [](TypeId, Definition found) { return !is_from_program(found); };
    frontier.is_known = !hierarchy_.any_supertype(type, Detail::kHeader, is_unknown, is_listed);
  });
}

std::optional<Platform::NewerMember> Platform::newer_member(TypeId holder, MemberKey key,
                                                            bool is_inherited, int api) const {
  const ApiIndex::Class* entry = entry_of(holder);
  if (entry == nullptr) return newer_inherited(holder, key, api);
  if (symbols_[holder].starts_with('[')) return std::nullopt;

  const ApiIndex::Member member =
      is_inherited ? index_.find(*entry, key, api) : index_.find_declared(*entry, key);
  const int level = member.level.value_or(member.is_complete ? kNeverSure : entry->level());
  if (level <= api || is_in_program(holder)) return std::nullopt;
  return NewerMember{level, member.level.has_value()};
}

std::optional<Platform::NewerMember> Platform::newer_inherited(TypeId holder, MemberKey key,
                                                               int api) const {
  // This spares most references the reading of their class and its supertypes.
  if (!index_.may_be_newer(key, api) || !symbols_[holder].starts_with('L')) return std::nullopt;
  const Frontier& frontier = frontier_of(holder);
  if (!frontier.is_known) return std::nullopt;
  std::optional<NewerMember> oldest;
  for (const ApiIndex::Class* entry : frontier.classes) {
    const std::optional<int> level = index_.find(*entry, key, api).level;
    if (!level) continue;
    if (*level <= api) return std::nullopt;
    if (!oldest || *level < oldest->level) oldest = {*level};
  }
  return oldest;
}

template <typename Id>
std::optional<Platform::NewerMember> Platform::find_newer(Id id,
                                                          const SharedIdTable<Id, uint8_t>& settled,
                                                          int api) const {
  const auto& member = symbols_[id];
  const auto declares = [&](TypeId, Definition cls) {
    if constexpr (std::is_same_v<Id, dex::MethodId>) {
      return hierarchy_.declared_method(*cls.cls, signature_of(member)) != nullptr;
    } else {
      return hierarchy_.declared_field(*cls.cls, signature_of(member)) != nullptr;
    }
  };
  const bool is_inherited = member.name != symbols_.common().init;
  const bool may_be_listed = is_inherited || entry_of(member.holder) != nullptr;
  const auto found =
      may_be_listed ? newer_member(member.holder, key_of(member), is_inherited, api) : std::nullopt;
  if (found && !hierarchy_.any_supertype(member.holder, Detail::kMembers, declares,
                                         [&](TypeId each) { return !is_in_program(each); })) {
    return found;
  }
  // A remembered answer would hide from the log which classes it depends on.
  if (!LookupLog::is_active() && api <= kHighest) settled.put(id, api);
  return std::nullopt;
}

std::optional<Platform::NewerMember> Platform::newer_member(dex::MethodId method, int api) const {
  if (is_known_old(method, api)) return std::nullopt;
  return find_newer(method, settled_methods_, api);
}

std::optional<Platform::NewerMember> Platform::newer_member(dex::FieldId field, int api) const {
  if (is_known_old(field, api)) return std::nullopt;
  return find_newer(field, settled_fields_, api);
}

bool Platform::may_inherit(TypeId type, MemberKey key) const {
  const Frontier& frontier = frontier_of(type);
  return !frontier.is_known ||
         std::ranges::any_of(frontier.classes, [&](const ApiIndex::Class* entry) {
           return index_.find(*entry, key).level.has_value();
         });
}

bool Platform::may_inherit(TypeId type, const dex::MethodRef& method) const {
  return may_inherit(type, key_of(method));
}

bool Platform::may_inherit(TypeId type, const dex::FieldRef& field) const {
  return may_inherit(type, key_of(field));
}

}  // namespace dexlab::program
