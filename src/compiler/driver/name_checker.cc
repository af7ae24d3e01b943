#include "compiler/driver/name_checker.h"

#include "compiler/program/api_levels.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/model/names.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using dex::IndexKind;

/// Runs `check` unless it has passed before. A failure is never remembered, so that the first class
/// in order is the one to report it.
template <typename Check>
void once(std::atomic<bool>& passed, Check check) {
  if (passed.load(std::memory_order_relaxed)) return;
  check();
  passed.store(true, std::memory_order_relaxed);
}

}  // namespace

NameChecker::NameChecker(const dex::Symbols& symbols, int min_api)
    : symbols_(symbols),
      allows_spaces_(min_api >= kVersion40Api),
      types_(symbols.size(IndexKind::kType)),
      names_(symbols.size(IndexKind::kString)),
      protos_(symbols.size(IndexKind::kProto)) {}

void NameChecker::check(const dex::CollectedClass& collected) {
  try {
    for (const dex::Reference reference : collected.references) check(reference.kind, reference.id);
  } catch (const Error& error) {
    fail("{}: {}", collected.cls->origin, error.what());
  }
}

void NameChecker::check(IndexKind kind, uint32_t id) {
  if (kind == IndexKind::kType) {
    check_type(dex::TypeId{id});
  } else if (kind == IndexKind::kProto) {
    once(protos_[id], [&] {
      check_type(symbols_[dex::ProtoId{id}].return_type);
      for (const dex::TypeId type : symbols_.parameters(dex::ProtoId{id})) check_type(type);
    });
  } else if (kind == IndexKind::kField) {
    const dex::FieldRef& field = symbols_[dex::FieldId{id}];
    check_type(field.holder);
    check_member_name(field.name);
    check_type(field.type);
  } else if (kind == IndexKind::kMethod) {
    const dex::MethodRef& method = symbols_[dex::MethodId{id}];
    check_type(method.holder);
    check_member_name(method.name);
    check(IndexKind::kProto, raw(method.proto));
  } else if (kind == IndexKind::kMethodHandle) {
    const dex::MethodHandle& handle = symbols_[dex::MethodHandleId{id}];
    check(dex::is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod,
          handle.member);
  }
}

void NameChecker::check_type(dex::TypeId type) {
  once(types_[raw(type)], [&] {
    const std::string_view descriptor = symbols_[type];
    if (!dex::is_descriptor(descriptor)) fail("an array type has more than 255 dimensions");
    const std::string_view element = descriptor.substr(descriptor.find_first_not_of('['));
    if (element[0] == 'L')
      check_name(dex::internal_name(element), dex::has_valid_class_name(element));
  });
}

void NameChecker::check_member_name(dex::StringId name) {
  once(names_[raw(name)], [&] { check_name(symbols_[name], dex::is_member_name(symbols_[name])); });
}

void NameChecker::check_name(std::string_view name, bool is_valid) const {
  if (!is_valid) fail("the name '{}' cannot be written in DEX", dex::mutf8_to_utf8(name));
  if (!allows_spaces_ && dex::has_space(name)) {
    fail("the name '{}' has a space, which needs --min-api {}", dex::mutf8_to_utf8(name),
         kVersion40Api);
  }
}

}  // namespace dexlab::compiler
