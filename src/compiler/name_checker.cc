#include "compiler/name_checker.h"

#include "compiler/api_levels.h"
#include "dex/descriptors.h"
#include "dex/mutf8.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

using dex::IndexKind;

constexpr std::array<bool, 256> kPlainBytes = [] {
  std::array<bool, 256> plain{};
  for (int c = 0; c < 128; ++c) {
    plain[c] = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '$' ||
               c == '-' || c == '_';
  }
  return plain;
}();

bool is_space(uint32_t unit) {
  return unit == ' ' || unit == 0xa0 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x202f;
}

/// The specification's SimpleNameChar, beyond ASCII and spaces.
bool is_name_unit(uint32_t unit) {
  return (unit >= 0xa1 && unit <= 0x1fff) || (unit >= 0x2010 && unit <= 0x2027) ||
         (unit >= 0x2030 && unit <= 0xd7ff) || (unit >= 0xe000 && unit <= 0xffef);
}

/// Takes one UTF-16 code unit from valid modified UTF-8.
uint32_t take_unit(std::string_view& text) {
  const Bytes bytes = as_bytes(text);
  const size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xe0 ? 2 : 3;
  uint32_t unit = length == 1 ? bytes[0] : bytes[0] & (0xff >> (length + 1));
  for (size_t i = 1; i < length; ++i) unit = unit << 6 | (bytes[i] & 0x3f);
  text.remove_prefix(length);
  return unit;
}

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
    if (element[0] != 'L') return;
    const std::string_view name = dex::internal_name(element);
    for (size_t start = 0; start <= name.size();) {
      const size_t end = std::min(name.find('/', start), name.size());
      check_simple_name(name.substr(start, end - start), name);
      start = end + 1;
    }
  });
}

void NameChecker::check_member_name(dex::StringId name) {
  if (name == symbols_.common().init || name == symbols_.common().clinit) return;
  once(names_[raw(name)], [&] { check_simple_name(symbols_[name], symbols_[name]); });
}

void NameChecker::check_simple_name(std::string_view part, std::string_view whole) const {
  bool valid = !part.empty();
  if (valid && std::ranges::all_of(as_bytes(part), [](uint8_t byte) { return kPlainBytes[byte]; }))
    return;
  while (valid && !part.empty()) {
    const uint32_t unit = take_unit(part);
    if (is_space(unit) && !allows_spaces_) {
      fail("the name '{}' has a space, which needs --min-api {}", dex::mutf8_to_utf8(whole),
           kVersion40Api);
    }
    const bool is_pair = unit >> 10 == 0x36 && !part.empty() && take_unit(part) >> 10 == 0x37;
    valid = is_pair || is_space(unit) || is_name_unit(unit) || (unit < 0x80 && kPlainBytes[unit]);
  }
  if (!valid) fail("the name '{}' cannot be written in DEX", dex::mutf8_to_utf8(whole));
}

}  // namespace dexlab::compiler
