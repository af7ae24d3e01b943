#include "compiler/driver/name_checker.h"

#include "compiler/program/api_levels.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/model/names.h"
#include "support/error.h"

namespace dexlab::compiler {

using dex::IndexKind;

NameChecker::NameChecker(const dex::Symbols& symbols, int min_api)
    : symbols_(symbols), allows_spaces_(min_api >= kVersion40Api) {}

[[gnu::always_inline]] inline void NameChecker::check(IndexKind kind, uint32_t id) {
  if ((valid_.find(id) >> dex::raw(kind) & 1) == 0) check_new(kind, id);
}

void NameChecker::check(const dex::CollectedClass& collected) {
  try {
    for (const dex::Reference reference : collected.references) {
      if (reference.kind != IndexKind::kString && reference.kind != IndexKind::kCallSite)
        check(reference.kind, reference.id);
    }
  } catch (const Error& error) {
    fail("{}: {}", collected.cls->origin, error.what());
  }
}

bool NameChecker::accepts(const dex::CollectedClass& collected) {
  try {
    check(collected);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// A failure is never remembered, so that the first class in order is the one to report it.
void NameChecker::check_new(IndexKind kind, uint32_t id) {
  if (kind == IndexKind::kString) {
    const std::string_view name = symbols_[dex::StringId{id}];
    check_name(name, dex::is_member_name(name));
  } else if (kind == IndexKind::kType) {
    check_type(dex::TypeId{id});
  } else {
    dex::for_each_part(symbols_, kind, id,
                       [&](IndexKind part_kind, uint32_t part) { check(part_kind, part); });
  }
  valid_.put(id, valid_.find(id) | 1 << dex::raw(kind));
}

void NameChecker::check_type(dex::TypeId type) const {
  const std::string_view descriptor = symbols_[type];
  if (!dex::is_descriptor(descriptor)) fail("an array type has more than 255 dimensions");
  const std::string_view element = descriptor.substr(descriptor.find_first_not_of('['));
  if (element[0] == 'L')
    check_name(dex::internal_name(element), dex::has_valid_class_name(element));
}

void NameChecker::check_name(std::string_view name, bool is_valid) const {
  if (!is_valid) fail("the name '{}' cannot be written in DEX", dex::mutf8_to_utf8(name));
  if (!allows_spaces_ && dex::has_space(name)) {
    fail("the name '{}' has a space, which needs --min-api {}", dex::mutf8_to_utf8(name),
         kVersion40Api);
  }
}

}  // namespace dexlab::compiler
