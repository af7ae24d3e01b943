#include "formats/classfile/read/declarations.h"

#include <set>

#include "formats/dex/model/mutf8.h"

namespace dexlab::classfile {
namespace {

using enum dex::AccessFlag;

constexpr uint32_t kVisibility = kAccPublic | kAccProtected | kAccPrivate;

/// A transformer that opens a member up sets the new flag and forgets to clear the old one.
uint32_t with_widest_visibility(uint32_t flags) {
  if ((flags & kAccPublic) != 0) return flags & ~(kAccProtected | kAccPrivate);
  return (flags & kAccProtected) != 0 ? flags & ~kAccPrivate : flags;
}

/// Removes each item whose id an earlier one has, and calls `dropped` with that id.
template <typename Item, typename IdOf, typename Dropped>
void drop_repeats(ArenaVector<Item>& items, Arena& arena, IdOf id_of, Dropped dropped) {
  if (items.size() < 2) return;
  using Id = decltype(id_of(items[0]));
  const std::span<Id> ids = arena.allocate<Id>(items.size());
  std::ranges::transform(items, ids.begin(), id_of);
  std::ranges::sort(ids);
  if (std::ranges::adjacent_find(ids) == ids.end()) return;

  std::set<Id> seen;
  ArenaVector<Item> kept;
  for (const Item& item : items) {
    if (seen.insert(id_of(item)).second) {
      kept.push_back(arena, item);
    } else {
      dropped(id_of(item));
    }
  }
  items = kept;
}

std::string describe_field(dex::FieldId id, const dex::Symbols& symbols) {
  return symbols.describe(symbols[id].holder) + "." + dex::mutf8_to_utf8(symbols[symbols[id].name]);
}

}  // namespace

void DeclarationMender::mend_header() {
  if (cls_.is(kAccFinal) && cls_.is(kAccAbstract | kAccInterface)) {
    cls_.access &= ~kAccFinal;
    leniency_.warn("{} is abstract, so it cannot be final; that flag is left out",
                   symbols_.describe(cls_.type));
  }
  drop_repeats(
      cls_.interfaces, arena_, [](dex::TypeId type) { return type; },
      [&](dex::TypeId type) {
        leniency_.warn("the interface {} is listed twice; once is kept", symbols_.describe(type));
      });
}

void DeclarationMender::mend(Field& field) const {
  uint32_t flags = field.access;
  if (cls_.is_interface()) {
    flags = (flags | kAccPublic | kAccFinal) & ~(kAccVolatile | kAccTransient | kAccEnum);
  } else if (field.is(kAccVolatile)) {
    flags &= ~kAccFinal;
  }
  flags = with_widest_visibility(flags);
  if (flags == field.access) return;
  leniency_.warn("{} has the invalid flags {:#x}, and gets {:#x}",
                 describe_field(field.id, symbols_), field.access, flags);
  field.access = flags;
}

void DeclarationMender::mend(Method& method, bool has_code) const {
  const dex::StringId name = symbols_[method.id].name;
  // The JVM ignores an initialiser's other flags, and old compilers did not even set this one.
  if (name == symbols_.common().clinit) {
    method.access = kAccStatic | (method.access & (kAccPublic | kAccSynthetic | kAccStrict));
    return;
  }
  // These mean nothing without code, and Java 1.4 allowed them.
  if (method.is(kAccAbstract)) method.access &= ~(kAccStrict | kAccSynchronized);

  uint32_t flags = with_widest_visibility(method.access);
  if (cls_.is_interface()) {
    if ((flags & kAccProtected) != 0 || (flags & (kAccPrivate | kAccStatic)) == 0) {
      flags = (flags & ~kAccProtected) | kAccPublic;
    }
    flags &= has_code ? ~(kAccFinal | kAccNative) : ~kAccFinal;
  }
  if (name == symbols_.common().init) {
    flags &= kVisibility | kAccStatic | kAccStrict | kAccVarargs | kAccSynthetic;
  } else if ((flags & kAccAbstract) != 0) {
    const bool cannot_be_overridden = (flags & (kAccPrivate | kAccStatic)) != 0;
    flags &= cannot_be_overridden && has_code ? ~kAccAbstract : ~kAccFinal;
  }
  if (flags != method.access) {
    leniency_.warn("{} has the invalid flags {:#x}, and gets {:#x}", symbols_.describe(method.id),
                   method.access, flags);
    method.access = flags;
  }
  if (has_code && method.is(kAccAbstract | kAccNative)) {
    leniency_.warn("{} is abstract or native; its code is left out", symbols_.describe(method.id));
  }
}

void DeclarationMender::drop_repeated_members() {
  const auto id_of = [](const auto& member) { return member.id; };
  const auto warn = [&](const std::string& member) {
    leniency_.warn("{} is defined twice; the first definition is kept", member);
  };
  drop_repeats(cls_.fields, arena_, id_of,
               [&](dex::FieldId id) { warn(describe_field(id, symbols_)); });
  drop_repeats(cls_.methods, arena_, id_of, [&](dex::MethodId id) { warn(symbols_.describe(id)); });
}

std::string_view DeclarationMender::fault_of(const Method& method) const {
  const dex::MethodRef& ref = symbols_[method.id];
  if (ref.name == symbols_.common().clinit && symbols_.shorty(ref.proto) != "V") {
    return "is a class initialiser, but has parameters or a result";
  }
  if (ref.name == symbols_.common().init) {
    if (method.is(kAccStatic)) return "is a constructor, but static";
    if (symbols_.shorty(ref.proto)[0] != 'V') return "is a constructor, but has a result";
  }
  if (method.is(kAccAbstract)) {
    return method.is(kAccPrivate | kAccStatic | kAccNative)
               ? "is abstract, but also private, static or native"
               : "";
  }
  if (method.is(kAccNative)) return cls_.is_interface() ? "is native, but in an interface" : "";
  return method.body == nullptr ? "has no code" : "";
}

void DeclarationMender::check() const {
  for (const Field& field : cls_.fields) {
    if (cls_.is_interface() && !field.is(kAccStatic)) {
      fail("{}: {} is in an interface, but not static", cls_.origin,
           describe_field(field.id, symbols_));
    }
  }
  for (const Method& method : cls_.methods) {
    if (const std::string_view fault = fault_of(method); !fault.empty()) {
      fail("{}: {} {}", cls_.origin, symbols_.describe(method.id), fault);
    }
  }
}

}  // namespace dexlab::classfile
