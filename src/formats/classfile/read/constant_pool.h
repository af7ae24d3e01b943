// A class file's constant pool. Entries are checked and interned when first asked for, so the many
// that a compilation never needs cost only being skipped.
#pragma once

#include "formats/classfile/bytecode.h"
#include "support/byte_reader.h"

namespace dexlab::classfile {

/// JVMS table 4.4-B.
enum class Tag : uint8_t {
  kUnusable = 0,
  kUtf8 = 1,
  kInteger = 3,
  kFloat,
  kLong,
  kDouble,
  kClass,
  kString,
  kFieldref,
  kMethodref,
  kInterfaceMethodref,
  kNameAndType,
  kMethodHandle = 15,
  kMethodType,
  kDynamic,
  kInvokeDynamic,
  kModule,
  kPackage,
};

class ConstantPool {
 public:
  /// Reads the pool at `reader`, and leaves that just after it.
  ConstantPool(ByteReader& reader, dex::Symbols& symbols, Arena& arena);

  dex::Symbols& symbols() const { return symbols_; }
  Arena& arena() const { return arena_; }

  /// The BootstrapMethods attribute, which dynamic entries point into.
  void set_bootstrap_methods(ByteReader attribute);

  Tag tag(uint16_t index) const {
    return index < entries_.size() ? entries_[index].tag : Tag::kUnusable;
  }

  /// A Utf8 entry: as unchecked bytes, a string, a field descriptor or a method descriptor.
  std::string_view text(uint16_t index) const {
    const Entry& item = entry(index, Tag::kUtf8);
    return as_text({bytes_ + item.offset + 2, operand(item, 0)});
  }
  dex::StringId utf8(uint16_t index) {
    const uint32_t id = entry(index, Tag::kUtf8).id;
    return id != 0 ? dex::StringId{id} : intern_utf8(index);
  }
  dex::TypeId descriptor(uint16_t index);
  dex::ProtoId proto(uint16_t index);

  /// A Class entry: a class or an array type.
  dex::TypeId type(uint16_t index);
  /// As type(), but refuses arrays.
  dex::TypeId class_type(uint16_t index);
  dex::FieldId field(uint16_t index);
  dex::MethodId method(uint16_t index);
  /// A NameAndType entry, as a method of `holder`.
  dex::MethodId method(dex::TypeId holder, uint16_t name_and_type);

  /// For metadata, which is left out where it names what DEX cannot hold: these throw an Error
  /// then.
  dex::TypeId writable(dex::TypeId type);
  dex::StringId writable_member(dex::StringId name) const;

  /// Anything that ldc can load.
  Constant constant(uint16_t index, int depth = 0);
  /// An InvokeDynamic entry.
  const Dynamic* call_site(uint16_t index) { return dynamic(index, Tag::kInvokeDynamic, 0); }
  /// A number's bits, from an entry that must have this tag.
  uint64_t number(uint16_t index, Tag tag) const;

 private:
  struct Entry {
    /// Of the bytes after the tag.
    uint32_t offset;
    Tag tag;
    /// The symbol that the entry stands for, once known; a position in `dynamics_`, plus one.
    uint32_t id;
    /// For a Utf8 entry.
    dex::ProtoId proto;
  };

  Entry& entry(uint16_t index, Tag tag) const {
    if (this->tag(index) != tag) fail_tag(index, tag);
    return entries_[index];
  }
  uint16_t operand(const Entry& entry, size_t position) const {
    return __builtin_bswap16(load<uint16_t>(bytes_ + entry.offset + position));
  }
  [[noreturn]] void fail_tag(uint16_t index, Tag wanted) const;
  [[noreturn]] void fail_entry(uint16_t index, std::string_view wanted) const;
  dex::StringId intern_utf8(uint16_t index);
  Constant method_handle(uint16_t index);
  const Dynamic* dynamic(uint16_t index, Tag tag, int depth);

  ByteReader file_;
  const uint8_t* bytes_;
  dex::Symbols& symbols_;
  Arena& arena_;
  std::span<Entry> entries_;
  std::span<uint32_t> bootstrap_offsets_;
  ArenaVector<const Dynamic*> dynamics_;
  /// Some types that passed writable(), by their id: the locals of a class repeat a few.
  std::array<dex::TypeId, 64> writable_types_{};
};

}  // namespace dexlab::classfile
