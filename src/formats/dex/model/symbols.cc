#include "formats/dex/model/symbols.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/hash.h"
#include "support/platform/per_thread.h"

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

unsigned this_thread_number() {
  static std::atomic<unsigned> threads = 0;
  thread_local const unsigned number = threads++;
  return number;
}

}  // namespace

Symbols::Symbols()
    : common_{.init = string("<init>"),
              .clinit = string("<clinit>"),
              .value = string("value"),
              .object = type("Ljava/lang/Object;"),
              .string = type("Ljava/lang/String;"),
              .throwable = type("Ljava/lang/Throwable;")} {}

template <typename T>
std::span<const T> Symbols::keep(std::span<const T> items) {
  Storage& storage = storage_[this_thread_number() % storage_.size()];
  const std::lock_guard<std::mutex> lock(storage.mutex);
  return storage.arena.copy(items);
}

StringId Symbols::string(std::string_view text) {
  return StringId{strings_.intern(
      hash_text(text), [&](std::string_view other) { return other == text; },
      [&] { return as_text(keep(as_bytes(text))); })};
}

StringId Symbols::borrow_string(std::string_view text) {
  // Names are looked up again and again, which is faster if they lie together.
  constexpr size_t kLongestName = 128;
  const uint64_t hash = hash_text(text);
  const auto matches = [&](std::string_view other) { return other == text; };
  if (const uint32_t id = strings_.find(hash, matches)) return StringId{id};
  if (!is_mutf8(text)) return StringId::kNone;
  const std::string_view kept = text.size() > kLongestName ? text : as_text(keep(as_bytes(text)));
  return StringId{strings_.add(hash, matches, [&] { return kept; })};
}

TypeId Symbols::class_type(std::string_view internal_name) {
  if (internal_name.empty() || internal_name.find(';') != std::string_view::npos) return {};
  std::string& buffer = platform::per_thread([] { return std::string(); });
  buffer.resize(std::max(buffer.size(), internal_name.size() + 2));
  buffer[0] = 'L';
  *std::ranges::copy(internal_name, &buffer[1]).out = ';';
  const std::string_view descriptor(buffer.data(), internal_name.size() + 2);
  const uint32_t id = strings_.find(hash_text(descriptor),
                                    [&](std::string_view other) { return other == descriptor; });
  return id != 0 || !is_mutf8(descriptor) ? TypeId{id} : type(descriptor);
}

TypeListId Symbols::type_list(std::span<const TypeId> types) {
  if (types.empty()) return TypeListId::kNone;
  return TypeListId{type_lists_.intern(
      hash_bytes(raw_bytes(types)),
      [&](std::span<const TypeId> other) { return std::ranges::equal(other, types); },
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
      hash_text(descriptor), [&](const Descriptor& other) { return other.text == descriptor; },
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
  const uint64_t hash = hash_words(raw(field.holder), raw(field.name), raw(field.type));
  return FieldId{intern_value(fields_, hash, field)};
}

MethodId Symbols::method(const MethodRef& method) {
  const uint64_t hash = hash_words(raw(method.holder), raw(method.name), raw(method.proto));
  return MethodId{intern_value(methods_, hash, method)};
}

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
