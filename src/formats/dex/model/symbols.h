// Interned names: equal things have equal ids, for the whole compilation and in every thread.
// Ids depend on scheduling, so their order must never reach output. Id 0 means "none".
#pragma once

#include <optional>
#include <string>

#include "formats/dex/model/format.h"
#include "support/arena.h"
#include "support/intern_table.h"

namespace dexlab::dex {

enum class StringId : uint32_t { kNone };
/// Has the number of its descriptor's StringId.
enum class TypeId : uint32_t { kNone };
/// kNone is the empty list.
enum class TypeListId : uint32_t { kNone };
enum class ProtoId : uint32_t { kNone };
enum class FieldId : uint32_t { kNone };
enum class MethodId : uint32_t { kNone };
enum class MethodHandleId : uint32_t { kNone };
enum class CallSiteId : uint32_t { kNone };

template <typename Id>
constexpr uint32_t raw(Id id) {
  return static_cast<uint32_t>(id);
}

struct Proto {
  TypeId return_type;
  TypeListId parameters;
  StringId shorty;
};

struct FieldRef {
  TypeId holder;
  StringId name;
  TypeId type;

  bool operator==(const FieldRef&) const = default;
};

struct MethodRef {
  TypeId holder;
  StringId name;
  ProtoId proto;

  bool operator==(const MethodRef&) const = default;
};

struct MethodHandle {
  MethodHandleKind kind;
  /// A FieldId for a field accessor, otherwise a MethodId.
  uint32_t member;

  bool operator==(const MethodHandle&) const = default;
};

struct Value;

/// Each call site links on its own, so equal ones stay apart.
struct CallSite {
  /// Tells call sites apart and orders them in the output: the input's position, then a count.
  uint64_t order;
  /// The bootstrap method, name, method type and further arguments.
  const Value* values;
  uint32_t count;
};

/// May be used from several threads. Text is valid modified UTF-8.
class Symbols {
 public:
  Symbols();

  /// Makes room for about this many strings and methods, and the other symbols that come with them.
  void reserve(size_t count);

  /// Copies the text if it is new.
  StringId string(std::string_view text);
  /// The same for an input's text: kNone if it is not valid modified UTF-8.
  StringId checked_string(std::string_view text);
  /// The same for up to kBatch texts, which is quicker where the table is too large for the cache.
  static constexpr size_t kBatch = 32;
  void checked_strings(std::span<const std::string_view> texts, std::span<StringId> ids);
  /// As checked_string(), but the text is not copied, and must outlive the table.
  StringId borrow_string(std::string_view text);
  /// kNone unless the text has been interned.
  StringId find_string(std::string_view text);
  TypeId type(std::string_view descriptor) { return TypeId{raw(string(descriptor))}; }
  /// From a class file's name for a class, "a/b/C"; kNone if that is malformed.
  TypeId class_type(std::string_view internal_name);
  TypeListId type_list(std::span<const TypeId> types);
  ProtoId proto(TypeId return_type, TypeListId parameters);
  ProtoId proto(TypeId return_type, std::span<const TypeId> parameters) {
    return proto(return_type, type_list(parameters));
  }
  /// From a method descriptor, "(ILjava/lang/String;)V"; kNone if that is malformed.
  ProtoId proto(std::string_view descriptor);
  FieldId field(const FieldRef& field);
  MethodId method(const MethodRef& method);
  /// Hints that one of those two will soon be called.
  void expect(const FieldRef& field) const;
  void expect(const MethodRef& method) const;
  MethodHandleId method_handle(const MethodHandle& handle);
  /// The values must last as long as the table.
  CallSiteId call_site(const CallSite& site);

  FieldId field(std::string_view holder, std::string_view name, std::string_view descriptor) {
    return field({type(holder), string(name), type(descriptor)});
  }
  MethodId method(std::string_view holder, std::string_view name, std::string_view descriptor) {
    return method({type(holder), string(name), proto(descriptor)});
  }

  std::string_view operator[](StringId id) const { return strings_[raw(id)]; }
  /// The descriptor.
  std::string_view operator[](TypeId id) const { return strings_[raw(id)]; }
  std::span<const TypeId> operator[](TypeListId id) const { return type_lists_[raw(id)]; }
  const Proto& operator[](ProtoId id) const { return protos_[raw(id)]; }
  const FieldRef& operator[](FieldId id) const { return fields_[raw(id)]; }
  const MethodRef& operator[](MethodId id) const { return methods_[raw(id)]; }
  const MethodHandle& operator[](MethodHandleId id) const { return method_handles_[raw(id)]; }
  const CallSite& operator[](CallSiteId id) const { return call_sites_[raw(id)]; }

  std::span<const TypeId> parameters(ProtoId id) const { return (*this)[(*this)[id].parameters]; }
  /// The return type's letter, then each parameter's; 'L' for every reference.
  std::string_view shorty(ProtoId id) const { return (*this)[(*this)[id].shorty]; }

  /// More than the highest id of a kind.
  uint32_t size(IndexKind kind) const;

  /// Types have the ids of strings, so size() says little of them. There are at most this many.
  size_t most_types() const;

  /// For messages, in UTF-8: "java.lang.String[]", "a.B.f(int, long)".
  std::string describe(TypeId id) const;
  std::string describe(MethodId id) const;

  /// Orders by name, as a DEX file does; the same in every run.
  bool less(StringId a, StringId b) const;
  bool less(TypeId a, TypeId b) const { return less(StringId{raw(a)}, StringId{raw(b)}); }

  /// Symbols that most classes need.
  struct Common {
    StringId init;
    StringId clinit;
    StringId value;
    TypeId object;
    TypeId string;
    TypeId throwable;
  };
  const Common& common() const { return common_; }

 private:
  struct Descriptor {
    std::string_view text;
    ProtoId proto;
  };

  ProtoId parse_proto(std::string_view descriptor);
  std::optional<std::string_view> keep_if_valid(std::string_view text);
  /// `keep_text()` gives the text to hold if it is new, or nothing to refuse it.
  template <typename KeepText>
  uint32_t intern_text(std::string_view text, uint64_t hash, KeepText keep_text);
  template <typename T>
  std::span<const T> keep(std::span<const T> items);

  InternTable<std::string_view> strings_;
  InternTable<std::span<const TypeId>> type_lists_;
  InternTable<Proto> protos_;
  InternTable<Descriptor> descriptors_;
  InternTable<FieldRef> fields_;
  InternTable<MethodRef> methods_;
  InternTable<MethodHandle> method_handles_;
  InternTable<CallSite> call_sites_;

  /// Copies of text and lists. Threads are spread over several arenas so that they seldom meet.
  struct alignas(64) Storage {
    SpinLock lock;
    Arena arena;
    /// The strings that its threads added and that could be descriptors.
    std::atomic<uint32_t> descriptors = 0;
  };
  std::array<Storage, kThreadShelves> storage_;
  Common common_;
};

}  // namespace dexlab::dex
