#include "lab/size/class_files.h"

#include <algorithm>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/byte_reader.h"

namespace dexlab::size {
namespace {

enum Section : uint8_t { kHeader, kConstantPool, kFields, kMethods, kAttributes };
constexpr auto kSectionNames =
    std::to_array<std::string_view>({"Header", "ConstantPool", "Fields", "Methods", "Attributes"});

/// JVMS 4.4. The compiler's reader keeps no offsets, and refuses classes that still have a size.
class ConstantPool {
 public:
  explicit ConstantPool(ByteReader& reader) : file_(reader), offsets_(reader.be16()) {
    // By tag, the bytes that follow it; 0 for a text, and for a tag that does not exist.
    constexpr std::array<uint8_t, 21> kSizes{0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                             4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    for (size_t i = 1; i < offsets_.size(); ++i) {
      offsets_[i] = reader.offset();
      const uint8_t tag = reader.u8();
      const size_t size = tag < kSizes.size() ? kSizes[tag] : 0;
      if (size == 0 && tag != kText) reader.fail("constant {} has the unknown tag {}", i, tag);
      reader.skip(tag == kText ? reader.be16() : size);
      if (size == 8) ++i;
    }
  }

  std::string_view text(uint16_t index) const {
    constexpr size_t kLongest = 4096;
    ByteReader reader = constant(index, kText);
    const std::string_view whole = as_text(reader.bytes(reader.be16()));
    return whole.substr(0, kLongest);
  }
  std::string_view class_name(uint16_t index) const { return text(constant(index, kClass).be16()); }

 private:
  static constexpr uint8_t kText = 1;
  static constexpr uint8_t kClass = 7;

  ByteReader constant(uint16_t index, uint8_t tag) const {
    ByteReader reader = file_.at(index < offsets_.size() ? offsets_[index] : 0);
    if (reader.u8() != tag) file_.fail("constant {} is of the wrong kind", index);
    return reader;
  }

  ByteReader file_;
  std::vector<size_t> offsets_;
};

std::string readable(std::string_view text) {
  return dex::is_mutf8(text) ? dex::mutf8_to_utf8(text) : std::string(text);
}

/// "f(int, java.lang.String)"
std::string method_name(std::string_view name, std::string_view descriptor) {
  std::string text = readable(name) + "(";
  descriptor.remove_prefix(std::min<size_t>(1, descriptor.size()));
  for (size_t length = 0; (length = dex::descriptor_length(descriptor)) != 0;
       descriptor.remove_prefix(length)) {
    if (!text.ends_with('(')) text += ", ";
    text += dex::java_name(descriptor.substr(0, length));
  }
  return text + ")";
}

void skip_attributes(ByteReader& reader) {
  for (uint16_t count = reader.be16(); count > 0; --count) {
    reader.skip(2);
    reader.skip(reader.be32());
  }
}

class ClassFileReader {
 public:
  ClassFileReader(Detail detail, Profile& profile) : detail_(detail), profile_(profile) {
    profile_.segments.clear();
    for (const std::string_view name : kSectionNames) profile_.segments.push_back({name});
  }

  /// Reads the class files that are the code of `archive`, or of a jar in it.
  void add_archive(const Archive& archive, const std::string& module) {
    const ZipReader& reader = *archive.reader;
    outermost_ = &reader;
    inflated_ = 0;
    DexSummary own{.name = "(class files)", .module = module};
    for (const ZipEntry& entry : reader.entries()) {
      if (archive.layout.content_of(entry.name) != Content::kCode) continue;
      if (entry.name.ends_with(".class")) {
        add_class(reader, entry, own);
        continue;
      }
      Arena arena;
      const ZipReader jar(read(reader, entry, arena), reader.origin_of(entry));
      DexSummary summary{.name = std::string(entry.name), .module = module};
      for (const ZipEntry& inner : jar.entries()) {
        if (is_class_file(inner.name)) add_class(jar, inner, summary);
      }
      profile_.jars.push_back(std::move(summary));
    }
    if (own.classes != 0) profile_.jars.push_back(std::move(own));
  }

 private:
  Bytes read(const ZipReader& archive, const ZipEntry& entry, Arena& arena) {
    outermost_->check_expansion(inflated_ += std::min(entry.size, ZipReader::kMaxEntrySize));
    return archive.read(entry, arena);
  }

  void add_class(const ZipReader& archive, const ZipEntry& entry, DexSummary& jar) {
    arena_.reset();
    const std::string origin = archive.origin_of(entry);
    const Bytes bytes = read(archive, entry, arena_);
    if (!as_text(bytes).starts_with("\xca\xfe\xba\xbe")) fail("{}: not a class file", origin);
    ByteReader reader(bytes, origin);
    size_t counted = 0;
    const auto end_section = [&](Section section, int64_t items) {
      profile_.segments[section].bytes += static_cast<int64_t>(reader.offset() - counted);
      profile_.segments[section].items += items;
      counted = reader.offset();
    };
    reader.skip(8);
    end_section(kHeader, 1);
    const ConstantPool pool(reader);
    end_section(kConstantPool, 1);
    reader.skip(2);
    ClassProfile result;
    result.row = {readable(pool.class_name(reader.be16())), std::ssize(bytes)};
    std::ranges::replace(result.row.name, '/', '.');
    reader.skip(2);
    reader.skip(2 * reader.be16());
    end_section(kHeader, 0);

    const uint16_t fields = reader.be16();
    for (uint16_t i = 0; i < fields; ++i) {
      reader.skip(6);
      skip_attributes(reader);
    }
    end_section(kFields, fields);
    const uint16_t methods = reader.be16();
    if (detail_ == Detail::kMethods) {
      result.members.push_back({std::string(kRestOfClass), std::ssize(bytes)});
    }
    for (uint16_t i = 0; i < methods; ++i) add_method(reader, pool, result.members);
    join_by_name(result.members);
    end_section(kMethods, methods);
    reader.skip(reader.remaining());
    end_section(kAttributes, 1);

    jar.bytes += std::ssize(bytes);
    jar.classes += 1;
    jar.methods += methods;
    jar.fields += fields;
    profile_.total += std::ssize(bytes);
    profile_.classes.push_back(std::move(result));
  }

  void add_method(ByteReader& reader, const ConstantPool& pool, std::vector<Row>& members) const {
    const size_t start = reader.offset();
    reader.skip(2);
    const std::string_view name = pool.text(reader.be16());
    const std::string_view descriptor = pool.text(reader.be16());
    skip_attributes(reader);
    if (detail_ != Detail::kMethods) return;
    members.push_back({method_name(name, descriptor), std::ssize(reader.since(start))});
    members.front().subtract(members.back());
  }

  Detail detail_;
  Profile& profile_;
  Arena arena_;
  const ZipReader* outermost_ = nullptr;
  uint64_t inflated_ = 0;
};

}  // namespace

void add_class_files(const Build& build, Detail detail, Profile& profile) {
  ClassFileReader reader(detail, profile);
  for (const Archive& archive : build.archives()) reader.add_archive(archive, archive.name);
}

}  // namespace dexlab::size
