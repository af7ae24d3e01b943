#include "compiler/shrink/kotlin/metadata.h"

#include "compiler/shrink/kotlin/declarations.h"
#include "formats/dex/model/descriptors.h"
#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

using dex::TypeId;
using dex::Value;

/// The annotation's element k.
enum Kind : uint8_t { kClass = 1, kFile, kSyntheticClass, kMultiFileFacade, kMultiFilePart };

/// The element d1 holds a protocol buffer, a character for each byte, after a zero.
std::string bytes_of(std::span<const std::string_view> parts) {
  std::string bytes;
  for (const std::string_view part : parts) {
    for (size_t i = 0; i < part.size(); ++i) {
      const auto first = static_cast<unsigned char>(part[i]);
      if (first > 0xc3) fail("its data is not in the encoding of Kotlin 1.0 and later");
      bytes += static_cast<char>(first < 0x80 ? first : (first << 6) | (part.at(++i) & 0x3f));
    }
  }
  if (!bytes.starts_with('\0')) fail("its data is not in the encoding of Kotlin 1.0 and later");
  return bytes.substr(1);
}

std::string text_of(const std::string& bytes) {
  std::string text;
  for (const unsigned char byte : '\0' + bytes) {
    if (byte != 0 && byte < 0x80) {
      text += static_cast<char>(byte);
    } else {
      text += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
    }
  }
  return text;
}

class Rewriter {
 public:
  Rewriter(const dex::Annotation& metadata, const Fates& fates, dex::Symbols& symbols, Arena& arena)
      : fates_(fates), symbols_(symbols), arena_(arena), elements_(arena.copy(metadata.elements)) {}

  std::span<const Value> rewrite(TypeId holder) {
    const Value* kind = find("k");
    switch (kind == nullptr ? uint64_t{kClass} : kind->bits) {
      case kClass: rewrite_data(Part::kClass, holder, TypeId::kNone); break;
      case kFile: rewrite_data(Part::kPackage, holder, TypeId::kNone); break;
      case kSyntheticClass:
        if (!strings("d1").empty()) rewrite_data(Part::kFunction, holder, TypeId::kNone);
        break;
      case kMultiFileFacade: rewrite_parts(); break;
      case kMultiFilePart: rewrite_data(Part::kPackage, holder, rewrite_facade()); break;
      default: fail("it is of an unknown kind");
    }
    return elements_;
  }

 private:
  Value* find(std::string_view name) const {
    const auto found = std::ranges::find_if(
        elements_, [&](const Value& element) { return symbols_[element.name] == name; });
    return found == elements_.end() ? nullptr : &*found;
  }

  std::string_view text(const Value& value) const {
    if (value.type != dex::ValueType::kString) fail("it has something else in place of a string");
    return symbols_[static_cast<dex::StringId>(value.bits)];
  }

  std::vector<std::string_view> strings(std::string_view name) const {
    std::vector<std::string_view> texts;
    if (const Value* array = find(name)) {
      for (const Value& item : array->items) texts.push_back(text(item));
    }
    return texts;
  }

  void replace(std::string_view name, std::span<const std::string> texts) {
    Value* array = find(name);
    if (array == nullptr && texts.empty()) return;
    if (array == nullptr) fail("it has no {}", name);
    const std::span<Value> items = arena_.array<Value>(texts.size());
    for (size_t i = 0; i < texts.size(); ++i) items[i] = Value::of(symbols_.string(texts[i]));
    *array = Value::array(items).named(array->name);
  }

  TypeId class_type(std::string_view internal_name) const {
    const TypeId type = symbols_.class_type(internal_name);
    if (type == TypeId::kNone || !symbols_[type].starts_with('L')) {
      fail("'{}' does not name a class", internal_name);
    }
    return type;
  }

  void rewrite_data(Part kind, TypeId holder, TypeId facade) {
    const std::string bytes = bytes_of(strings("d1"));
    std::string_view rest = bytes;
    const Message records = Message::take_delimited(rest);
    const Declarations::Source source{kind, Message(rest), read_strings(records, strings("d2")),
                                      holder, facade};
    // A new table leaves out the names of all that was removed, but an unknown field may need them.
    for (const bool keeps_numbers : {false, true}) {
      StringTableWriter table(keeps_numbers ? source.strings : std::span<const TableString>());
      Declarations declarations(source, fates_, symbols_, table);
      const std::string root = declarations.rewrite();
      if (declarations.met_unknown_field() && !keeps_numbers) continue;
      replace("d1", std::array{text_of(table.records().delimited() + root)});
      return replace("d2", table.stored());
    }
  }

  void rewrite_parts() {
    std::vector<std::string> parts;
    for (const std::string_view name : strings("d1")) {
      const TypeId type = fates_.type(class_type(name));
      if (type != TypeId::kNone) parts.emplace_back(dex::internal_name(symbols_[type]));
    }
    replace("d1", parts);
  }

  /// Returns the original.
  TypeId rewrite_facade() {
    Value* name = find("xs");
    if (name == nullptr || text(*name).empty()) return TypeId::kNone;
    const TypeId original = class_type(text(*name));
    const TypeId type = fates_.type(original);
    name->bits =
        raw(symbols_.string(type == TypeId::kNone ? "" : dex::internal_name(symbols_[type])));
    return original;
  }

  const Fates& fates_;
  dex::Symbols& symbols_;
  Arena& arena_;
  std::span<Value> elements_;
};

}  // namespace

RewrittenMetadata rewrite_metadata(const dex::Annotation& metadata, TypeId holder,
                                   const Fates& fates, dex::Symbols& symbols, Arena& arena) {
  try {
    return {{{metadata.type, metadata.visibility,
              Rewriter(metadata, fates, symbols, arena).rewrite(holder)}}};
  } catch (const Error& error) {
    return {.problem = error.what()};
  }
}

}  // namespace dexlab::shrink::kotlin
