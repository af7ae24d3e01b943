#include "formats/desugared_library/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/format.h"
#include "support/text.h"

namespace dexlab::desugared_library {
namespace {

constexpr size_t kMaxParameterWords = 254;

constexpr auto kPrimitives = std::to_array<std::pair<std::string_view, char>>({
    {"void", 'V'},
    {"boolean", 'Z'},
    {"byte", 'B'},
    {"short", 'S'},
    {"char", 'C'},
    {"int", 'I'},
    {"long", 'J'},
    {"float", 'F'},
    {"double", 'D'},
});

constexpr auto kModifiers = std::to_array<std::pair<std::string_view, uint32_t>>({
    {"public", dex::kAccPublic},
    {"private", dex::kAccPrivate},
    {"protected", dex::kAccProtected},
    {"static", dex::kAccStatic},
    {"final", dex::kAccFinal},
    {"abstract", dex::kAccAbstract},
});

[[noreturn]] void refuse(const Text& whole, std::string_view expected) {
  whole.place.refuse(fmt::format("'{}' is not {}", whole.text, expected));
}

/// The platform's names are all in ASCII, so text of any other kind is damage.
constexpr std::array<bool, 256> kNameCharacters = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c :
       std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$_-")) {
    table[c] = true;
  }
  return table;
}();

bool is_name_character(char c) { return kNameCharacters[static_cast<unsigned char>(c)]; }

bool is_simple_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_name_character);
}

/// Appends "a/b/C" for "a.b.C". The name may end in a dot. The machine format spells its one prefix
/// with a slash.
void append_path(std::string& descriptor, std::string_view name, const Text& whole) {
  descriptor += name;
  const std::span<char> path = std::span(descriptor).last(name.size());
  for (char& c : path) {
    if (is_name_character(c)) continue;
    if ((c != '.' && c != '/') || &c == path.data() || (&c)[-1] == '/') {
      refuse(whole, "made of Java names");
    }
    c = '/';
  }
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text = trim(text.substr(word.size()));
  return word;
}

}  // namespace

Names::Names(const Json* package_map) : has_package_map_(package_map != nullptr) {
  if (package_map == nullptr) return;
  for (const Json& entry : package_map->members()) {
    const std::string_view abbreviation = entry.text();
    std::string path;
    append_path(path, entry.key(), key_of(entry));
    if (path.empty() || path.back() == '/') refuse(key_of(entry), "the name of a package");
    if (abbreviation.size() < 2) refuse(value_of(entry), "a letter and a '$'");
    const auto letter = static_cast<unsigned char>(abbreviation[abbreviation.size() - 2]);
    packages_[letter].push_back({abbreviation, path + '/'});
  }
}

const std::string* Names::take_package(std::string_view& name, const Text& whole) const {
  // An abbreviation is one character, which may take two bytes, and a '$'.
  const size_t size = name.empty() || static_cast<unsigned char>(name[0]) < 0x80 ? 2 : 3;
  if (!has_package_map_ || name.size() < size || name[size - 1] != '$') return nullptr;
  const std::string_view abbreviation = name.substr(0, size);
  const std::vector<Package>& candidates = packages_[static_cast<unsigned char>(name[size - 2])];
  const auto package = std::ranges::find(candidates, abbreviation, &Package::abbreviation);
  if (package == candidates.end()) {
    whole.place.refuse(fmt::format("\"package_map\" does not say what '{}' in '{}' stands for",
                                   abbreviation, whole.text));
  }
  name.remove_prefix(size);
  return &package->path;
}

void Names::append_type(std::string& descriptor, std::string_view name, const Text& whole) const {
  size_t dimensions = 0;
  for (; name.ends_with("[]"); name.remove_suffix(2)) ++dimensions;
  if (dimensions > dex::kMaxArrayDimensions) refuse(whole, "made of Java types");
  if (dimensions > 0) descriptor.append(dimensions, '[');
  const std::string* package = take_package(name, whole);
  const auto* primitive =
      package != nullptr
          ? kPrimitives.end()
          : std::ranges::find(kPrimitives, name, &decltype(kPrimitives)::value_type::first);
  if (primitive != kPrimitives.end()) {
    if (primitive->second == 'V' && dimensions > 0) refuse(whole, "made of Java types");
    descriptor += primitive->second;
    return;
  }
  descriptor += 'L';
  if (package != nullptr) descriptor += *package;
  append_path(descriptor, name, whole);
  if (name.empty() || descriptor.back() == '/') refuse(whole, "made of Java types");
  descriptor += ';';
}

std::string Names::class_type(const Text& name) const {
  std::string descriptor;
  descriptor.reserve(name.text.size() + 32);
  append_type(descriptor, name.text, name);
  if (descriptor[0] != 'L') refuse(name, "the name of a class");
  return descriptor;
}

std::string Names::prefix(const Text& name) {
  if (name.text.empty()) refuse(name, "the beginning of a class's name");
  std::string start = "L";
  append_path(start, name.text, name);
  return start;
}

Member Names::methods_named(const Text& text) const {
  const size_t mark = text.text.find('#');
  const std::string_view name = text.text.substr(std::min(mark, text.text.size() - 1) + 1);
  if (mark == std::string_view::npos || !is_simple_name(name)) {
    refuse(text, "a member as in a.b.C#name");
  }
  Member member;
  member.holder = class_type({text.text.substr(0, mark), text.place});
  member.name = name;
  return member;
}

Member Names::declaration(std::string_view text, const Text& whole) const {
  text = trim(text);
  uint32_t access = 0;
  std::string_view word = take_word(text);
  for (;; word = take_word(text)) {
    const auto* modifier =
        std::ranges::find(kModifiers, word, &decltype(kModifiers)::value_type::first);
    if (modifier == kModifiers.end()) break;
    access |= modifier->second;
  }
  if (text.empty()) refuse(whole, "a member with its type, as in int a.b.C#name");
  Member member = methods_named({text, whole.place});
  member.access = access;
  member.descriptor.reserve(word.size() + 32);
  append_type(member.descriptor, word, whole);
  return member;
}

Member Names::field(const Text& text) const {
  Member member = declaration(text.text, text);
  if (member.descriptor == "V") refuse(text, "a field");
  return member;
}

Member Names::method(const Text& text) const {
  const size_t open = text.text.find('(');
  if (open == std::string_view::npos || !text.text.ends_with(')')) {
    refuse(text, "a method as in int a.b.C#name(long)");
  }
  Member member = declaration(text.text.substr(0, open), text);
  std::string descriptor = "(";
  descriptor.reserve(2 * text.text.size());
  std::string_view rest = trim(text.text.substr(open + 1, text.text.size() - open - 2));
  for (size_t words = 0; !rest.empty();) {
    const std::string_view parameter = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(parameter.size() + 1, rest.size()));
    append_type(descriptor, trim(parameter), text);
    words += dex::is_wide(descriptor.back()) ? 2 : 1;
    if (descriptor.back() == 'V' || words > kMaxParameterWords) refuse(text, "a possible method");
  }
  member.descriptor = descriptor.append(")").append(member.descriptor);
  return member;
}

}  // namespace dexlab::desugared_library
