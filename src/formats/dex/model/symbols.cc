#include "formats/dex/model/symbols.h"

// Hashing names is much of the work of reading, and most are too short to be worth a call.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/hash.h"

namespace dexlab::dex {
namespace {

/// A method takes at most 255 argument words, in DEX and on the JVM.
constexpr size_t kMaxParameters = 255;

template <typename Entry>
uint32_t intern_value(InternTable<Entry>& table, uint64_t hash, const Entry& entry) {
  return table.intern(
      hash, [&](const Entry& other) { return other == entry; }, [&] { return entry; });
}

char shorty_letter(std::string_view descriptor) {
  return descriptor[0] == '[' ? 'L' : descriptor[0];
}

/// For texts whose hashes agree. Most are so short that calling memcmp would cost more than this.
[[gnu::always_inline]] inline bool is_same_text(std::string_view a, std::string_view b) {
  const size_t size = a.size();
  if (size != b.size()) return false;
  const auto difference_at = [&]<typename Word>(Word, size_t at) {
    return load<Word>(a.data() + at) ^ load<Word>(b.data() + at);
  };
  if (size >= 8 && size <= 16) {
    return (difference_at(uint64_t{}, 0) | difference_at(uint64_t{}, size - 8)) == 0;
  }
  if (size >= 4 && size < 8) {
    return (difference_at(uint32_t{}, 0) | difference_at(uint32_t{}, size - 4)) == 0;
  }
  return a == b;
}

uint64_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }
uint64_t hash_of(const FieldRef& field) {
  return hash_words(raw(field.holder), raw(field.name), raw(field.type));
}
uint64_t hash_of(const MethodRef& method) {
  return hash_words(raw(method.holder), raw(method.name), raw(method.proto));
}

}  // namespace

Symbols::Symbols()
    : common_{.init = string("<init>"),
              .clinit = string("<clinit>"),
              .value = string("value"),
              .object = type("Ljava/lang/Object;"),
              .string = type("Ljava/lang/String;"),
              .throwable = type("Ljava/lang/Throwable;")} {}

void Symbols::reserve(size_t count) {
  strings_.reserve(count);
  methods_.reserve(count);
  fields_.reserve(count / 4);
  protos_.reserve(count / 4);
  type_lists_.reserve(count / 8);
}

template <typename T>
std::span<const T> Symbols::keep(std::span<const T> items) {
  Storage& storage = storage_[this_thread_shelf()];
  const std::lock_guard<SpinLock> lock(storage.lock);
  return storage.arena.copy(items);
}

template <typename KeepText>
uint32_t Symbols::intern_text(std::string_view text, uint64_t hash, KeepText keep_text) {
  const auto matches = [&](std::string_view other) { return is_same_text(other, text); };
  if (const uint32_t id = strings_.find(hash, matches)) return id;
  const std::optional<std::string_view> kept = keep_text();
  if (!kept) return 0;
  if (text.size() == 1 || text.starts_with('[') || (text.starts_with('L') && text.ends_with(';')))
    storage_[this_thread_shelf()].descriptors.fetch_add(1, std::memory_order_relaxed);
  return strings_.add(hash, matches, [&] { return *kept; });
}

StringId Symbols::string(std::string_view text) {
  return StringId{intern_text(text, hash_of(text), [&] { return as_text(keep(as_bytes(text))); })};
}

std::optional<std::string_view> Symbols::keep_if_valid(std::string_view text) {
  return is_mutf8(text) ? std::optional(as_text(keep(as_bytes(text)))) : std::nullopt;
}

StringId Symbols::checked_string(std::string_view text) {
  return StringId{intern_text(text, hash_of(text), [&] { return keep_if_valid(text); })};
}

void Symbols::checked_strings(std::span<const std::string_view> texts, std::span<StringId> ids) {
  std::array<uint64_t, kBatch> hashes;
  for (size_t i = 0; i < texts.size(); ++i) strings_.prefetch(hashes[i] = hash_of(texts[i]));
  for (size_t i = 0; i < texts.size(); ++i)
    ids[i] = StringId{intern_text(texts[i], hashes[i], [&] { return keep_if_valid(texts[i]); })};
}

StringId Symbols::borrow_string(std::string_view text) {
  return StringId{intern_text(text, hash_of(text),
                              [&] { return is_mutf8(text) ? std::optional(text) : std::nullopt; })};
}

StringId Symbols::find_string(std::string_view text) {
  return StringId{intern_text(text, hash_of(text), [] { return std::nullopt; })};
}

TypeId Symbols::class_type(std::string_view internal_name) {
  if (internal_name.empty() || internal_name.find(';') != std::string_view::npos) return {};
  std::array<char, 256> buffer;
  if (internal_name.size() + 2 > buffer.size()) {
    return TypeId{raw(checked_string(std::string("L").append(internal_name).append(";")))};
  }
  buffer[0] = 'L';
  *std::copy(internal_name.begin(), internal_name.end(), &buffer[1]) = ';';
  return TypeId{raw(checked_string({buffer.data(), internal_name.size() + 2}))};
}

TypeListId Symbols::type_list(std::span<const TypeId> types) {
  if (types.empty()) return TypeListId::kNone;
  return TypeListId{type_lists_.intern(
      XXH3_64bits(types.data(), types.size_bytes()),
      [&](std::span<const TypeId> other) {
        return is_same_text(as_text(raw_bytes(other)), as_text(raw_bytes(types)));
      },
      [&] { return keep(types); })};
}

ProtoId Symbols::proto(TypeId return_type, TypeListId parameters) {
  return ProtoId{protos_.intern(
      hash_words(raw(return_type), raw(parameters)),
      [&](const Proto& other) {
        return other.return_type == return_type && other.parameters == parameters;
      },
      [&] {
        std::string letters(1, shorty_letter((*this)[return_type]));
        for (const TypeId type : (*this)[parameters]) letters += shorty_letter((*this)[type]);
        return Proto{return_type, parameters, string(letters)};
      })};
}

ProtoId Symbols::proto(std::string_view descriptor) {
  const uint32_t id = descriptors_.intern(
      hash_of(descriptor),
      [&](const Descriptor& other) { return is_same_text(other.text, descriptor); },
      [&] {
        return Descriptor{as_text(keep(as_bytes(descriptor))), parse_proto(descriptor)};
      });
  return descriptors_[id].proto;
}

ProtoId Symbols::parse_proto(std::string_view descriptor) {
  if (!descriptor.starts_with('(') || !is_mutf8(descriptor)) return {};
  descriptor.remove_prefix(1);
  TypeId parameters[kMaxParameters];
  size_t count = 0;
  while (!descriptor.starts_with(')')) {
    const size_t length = descriptor_length(descriptor);
    if (length == 0 || descriptor[0] == 'V' || count == kMaxParameters) return {};
    parameters[count++] = type(descriptor.substr(0, length));
    descriptor.remove_prefix(length);
  }
  descriptor.remove_prefix(1);
  if (!is_descriptor(descriptor)) return {};
  return proto(type(descriptor), std::span(parameters, count));
}

FieldId Symbols::field(const FieldRef& field) {
  return FieldId{intern_value(fields_, hash_of(field), field)};
}

MethodId Symbols::method(const MethodRef& method) {
  return MethodId{intern_value(methods_, hash_of(method), method)};
}

void Symbols::expect(const FieldRef& field) const { fields_.prefetch(hash_of(field)); }
void Symbols::expect(const MethodRef& method) const { methods_.prefetch(hash_of(method)); }

MethodHandleId Symbols::method_handle(const MethodHandle& handle) {
  const uint64_t hash = hash_words(raw(handle.kind), handle.member);
  return MethodHandleId{intern_value(method_handles_, hash, handle)};
}

CallSiteId Symbols::call_site(const CallSite& site) {
  return CallSiteId{call_sites_.intern(
      hash_words(site.order >> 32, site.order),
      [&](const CallSite& other) { return other.order == site.order; }, [&] { return site; })};
}

uint32_t Symbols::size(IndexKind kind) const {
  switch (kind) {
    case IndexKind::kString:
    case IndexKind::kType: return strings_.size();
    case IndexKind::kProto: return protos_.size();
    case IndexKind::kField: return fields_.size();
    case IndexKind::kMethod: return methods_.size();
    case IndexKind::kMethodHandle: return method_handles_.size();
    case IndexKind::kCallSite: return call_sites_.size();
    case IndexKind::kNone: break;
  }
  return 0;
}

size_t Symbols::most_types() const {
  size_t count = 0;
  for (const Storage& storage : storage_) count += storage.descriptors;
  return count;
}

std::string Symbols::describe(TypeId id) const { return java_name((*this)[id]); }

std::string Symbols::describe(MethodId id) const {
  const MethodRef& ref = (*this)[id];
  std::string text = describe(ref.holder) + "." + mutf8_to_utf8((*this)[ref.name]) + "(";
  for (const TypeId parameter : parameters(ref.proto)) {
    if (text.back() != '(') text += ", ";
    text += describe(parameter);
  }
  return text + ")";
}

bool Symbols::less(StringId a, StringId b) const {
  return a != b && mutf8_less((*this)[a], (*this)[b]);
}

}  // namespace dexlab::dex
