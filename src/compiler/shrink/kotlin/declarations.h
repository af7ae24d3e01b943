// Rewrites the declarations in the metadata of one class.
#pragma once

#include "compiler/shrink/kotlin/metadata.h"
#include "compiler/shrink/kotlin/schema.h"
#include "compiler/shrink/kotlin/strings.h"

namespace dexlab::shrink::kotlin {

/// Throws an Error for metadata that is malformed.
class Declarations {
 public:
  struct Source {
    /// kClass, kPackage, or kFunction for a lambda.
    Part kind;
    Message root;
    std::vector<TableString> strings;
    dex::TypeId holder;
    /// The facade of a multi-file class's part, or kNone.
    dex::TypeId facade;
  };

  Declarations(const Source& source, const Fates& fates, dex::Symbols& symbols,
               StringTableWriter& strings);

  std::string rewrite();
  /// If so, the result is sound only if the old strings have kept their numbers.
  bool met_unknown_field() const { return met_unknown_field_; }

 private:
  /// A field or a method in the JVM's terms.
  struct Member {
    std::string name;
    std::string descriptor;
  };
  using Bytes = std::optional<std::string>;

  // Each gives nothing if the thing has been removed.
  Bytes message(Part part, const Message& in);
  Bytes method(Part part, const Message& in);
  Bytes property(const Message& in);
  std::string type(const Message& in);
  std::optional<uint32_t> number(Part part, uint64_t old);
  std::optional<TableString> class_name(const TableString& old) const;
  std::optional<TableString> nested_name(const std::string& old) const;
  std::optional<Member> new_field(const Member& old) const;
  std::optional<Member> new_method(const Member& old, dex::TypeId holder) const;
  std::optional<Member> property_member(const Message& in, const MessageField& signature) const;

  void copy(Part part, const Message& in, std::initializer_list<uint32_t> except,
            MessageWriter& out);
  void copy(Part part, const MessageField& field, MessageWriter& out);
  void keep_underlying_type(MessageWriter& out);
  std::string signature(const Member& member, std::string_view implied_name,
                        std::string_view implied_descriptor);

  const TableString& string(std::optional<uint64_t> number) const;
  std::optional<Message> type_in(const Message& in, tag::TypeTags tags) const;
  bool is_removed(const Message& type) const;
  std::string implied(const Message& in, tag::TypeTags tags) const;
  std::string implied_method(Part part, const Message& in) const;
  std::string renamed_descriptor(std::string_view descriptor) const;
  dex::TypeId type_of(std::string_view descriptor) const;
  uint32_t class_kind() const;

  const Source& source_;
  const Fates& fates_;
  dex::Symbols& symbols_;
  StringTableWriter& strings_;
  std::vector<std::string_view> type_table_;
  int depth_ = 0;
  bool met_unknown_field_ = false;
};

}  // namespace dexlab::shrink::kotlin
