#include "compiler/shrink/kotlin/strings.h"

#include <algorithm>
#include <array>

#include "formats/dex/model/mutf8.h"
#include "support/error.h"

namespace dexlab::shrink::kotlin {
namespace {

enum TableTag : uint8_t { kRecord = 1, kLocalNames = 5 };
enum RecordTag : uint8_t { kRange = 1, kPredefined, kOperation, kSubstring, kReplace, kOwnText };
enum Operation : uint8_t { kAsItIs, kFromInternalName, kFromDescriptor };

constexpr std::string_view kPackage = "kotlin/";

struct Predefined {
  std::string_view name;
  /// Empty where a signature has the plain descriptor.
  std::string_view descriptor;
};

/// Classes of the package kotlin that records name by their position here.
constexpr std::array<Predefined, 44> kPredefinedClasses = {{
    {"Any", "Ljava/lang/Object;"},
    {"Nothing", "Ljava/lang/Void;"},
    {"Unit", "V"},
    {"Throwable", "Ljava/lang/Throwable;"},
    {"Number", "Ljava/lang/Number;"},
    {"Byte", "B"},
    {"Double", "D"},
    {"Float", "F"},
    {"Int", "I"},
    {"Long", "J"},
    {"Short", "S"},
    {"Boolean", "Z"},
    {"Char", "C"},
    {"CharSequence", "Ljava/lang/CharSequence;"},
    {"String", "Ljava/lang/String;"},
    {"Comparable", "Ljava/lang/Comparable;"},
    {"Enum", "Ljava/lang/Enum;"},
    {"Array", ""},
    {"ByteArray", "[B"},
    {"DoubleArray", "[D"},
    {"FloatArray", "[F"},
    {"IntArray", "[I"},
    {"LongArray", "[J"},
    {"ShortArray", "[S"},
    {"BooleanArray", "[Z"},
    {"CharArray", "[C"},
    {"Cloneable", "Ljava/lang/Cloneable;"},
    {"Annotation", "Ljava/lang/annotation/Annotation;"},
    {"collections/Iterable", "Ljava/lang/Iterable;"},
    {"collections/MutableIterable", "Ljava/lang/Iterable;"},
    {"collections/Collection", "Ljava/util/Collection;"},
    {"collections/MutableCollection", "Ljava/util/Collection;"},
    {"collections/List", "Ljava/util/List;"},
    {"collections/MutableList", "Ljava/util/List;"},
    {"collections/Set", "Ljava/util/Set;"},
    {"collections/MutableSet", "Ljava/util/Set;"},
    {"collections/Map", "Ljava/util/Map;"},
    {"collections/MutableMap", "Ljava/util/Map;"},
    {"collections/Map.Entry", "Ljava/util/Map$Entry;"},
    {"collections/MutableMap.MutableEntry", "Ljava/util/Map$Entry;"},
    {"collections/Iterator", "Ljava/util/Iterator;"},
    {"collections/MutableIterator", "Ljava/util/Iterator;"},
    {"collections/ListIterator", "Ljava/util/ListIterator;"},
    {"collections/MutableListIterator", "Ljava/util/ListIterator;"},
}};

std::optional<uint32_t> predefined_number(std::string_view name) {
  if (!name.starts_with(kPackage)) return std::nullopt;
  const auto* found =
      std::ranges::find(kPredefinedClasses, name.substr(kPackage.size()), &Predefined::name);
  if (found == kPredefinedClasses.end()) return std::nullopt;
  return found - kPredefinedClasses.begin();
}

std::string read_string(const Message& record, std::string_view stored) {
  if (record.find(kSubstring) != nullptr || record.find(kReplace) != nullptr) {
    fail("its string table has an operation that no Kotlin compiler writes");
  }
  std::string text(stored);
  const uint64_t predefined = record.number(kPredefined).value_or(kPredefinedClasses.size());
  if (const MessageField* own = record.find(kOwnText)) {
    text = dex::utf8_to_mutf8(own->bytes);
  } else if (predefined < kPredefinedClasses.size()) {
    text = std::string(kPackage).append(kPredefinedClasses[predefined].name);
  }
  const uint64_t operation = record.number(kOperation).value_or(kAsItIs);
  if (operation == kFromDescriptor && text.size() >= 2) text = text.substr(1, text.size() - 2);
  if (operation != kAsItIs) std::ranges::replace(text, '$', '.');
  if (!dex::is_mutf8(text)) fail("one of its strings is not text");
  return text;
}

/// Whether the name is `prefix` and then the number of a function's parameters.
bool is_function(std::string_view name, std::string_view prefix) {
  constexpr std::string_view kMostParameters = "22";
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  return !name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos &&
         (name.size() == 1 || (name.size() == 2 && name <= kMostParameters));
}

}  // namespace

std::vector<TableString> read_strings(const Message& records,
                                      std::span<const std::string_view> stored) {
  std::vector<TableString> strings;
  for (const std::string_view bytes : records.texts(kRecord)) {
    const Message record(bytes);
    const uint64_t count = record.number(kRange).value_or(1);
    if (count > stored.size() - strings.size()) fail("it has more records than strings");
    for (uint64_t i = 0; i < count; ++i) {
      strings.push_back({read_string(record, stored[strings.size()])});
    }
  }
  for (const uint64_t number : records.numbers(kLocalNames)) {
    if (number < strings.size()) strings[number].is_local = true;
  }
  return strings;
}

StringTableWriter::StringTableWriter(std::span<const TableString> first) {
  for (const TableString& string : first) numbers_.emplace(string, append(string, false));
}

uint32_t StringTableWriter::add(const TableString& string, bool is_class_name) {
  const auto [place, is_new] = numbers_.try_emplace(string);
  if (is_new) place->second = append(string, is_class_name);
  return place->second;
}

/// A class is stored as its descriptor, which the DEX file most likely has already.
uint32_t StringTableWriter::append(const TableString& string, bool is_class_name) {
  const auto number = static_cast<uint32_t>(stored_.size());
  Record& record = records_.emplace_back();
  if (string.is_local) {
    local_.push_back(number);
  } else if (is_class_name && string.text.find('$') == std::string::npos) {
    record.predefined = predefined_number(string.text);
    record.is_descriptor = !record.predefined;
  }
  if (record.predefined) {
    stored_.emplace_back();
  } else {
    stored_.push_back(record.is_descriptor ? plain_descriptor(string.text) : string.text);
  }
  return number;
}

MessageWriter StringTableWriter::records() const {
  MessageWriter table;
  for (size_t first = 0, end = 0; first < records_.size(); first = end) {
    const Record& record = records_[first];
    while (end < records_.size() && records_[end] == record) ++end;
    MessageWriter out;
    if (end - first > 1) out.add_number(kRange, end - first);
    if (record.predefined) out.add_number(kPredefined, *record.predefined);
    if (record.is_descriptor) out.add_number(kOperation, kFromDescriptor);
    table.add_bytes(kRecord, out.bytes());
  }
  table.add_packed(kLocalNames, local_);
  return table;
}

bool is_built_in(std::string_view class_name) {
  // Readers know the type of a suspending function by its last parameter.
  return predefined_number(class_name) || class_name == "kotlin/coroutines/Continuation";
}

std::string plain_descriptor(std::string_view class_name) {
  std::string descriptor = fmt::format("L{};", class_name);
  std::ranges::replace(descriptor, '.', '$');
  return descriptor;
}

std::string implied_descriptor(std::string_view class_name) {
  if (!class_name.starts_with(kPackage)) return plain_descriptor(class_name);
  const std::optional<uint32_t> number = predefined_number(class_name);
  if (number && !kPredefinedClasses[*number].descriptor.empty()) {
    return std::string(kPredefinedClasses[*number].descriptor);
  }
  const std::string_view name = class_name.substr(kPackage.size());
  if (is_function(name, "Function")) return fmt::format("Lkotlin/jvm/functions/{};", name);
  if (is_function(name, "reflect/KFunction")) return "Lkotlin/reflect/KFunction;";
  for (const std::string_view outer :
       {"Char", "Byte", "Short", "Int", "Float", "Long", "Double", "String", "Enum"}) {
    if (name.starts_with(outer) && name.substr(outer.size()) == ".Companion") {
      return fmt::format("Lkotlin/jvm/internal/{}CompanionObject;", outer);
    }
  }
  return plain_descriptor(class_name);
}

}  // namespace dexlab::shrink::kotlin
