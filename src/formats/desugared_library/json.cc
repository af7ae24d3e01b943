#include "formats/desugared_library/json.h"

#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
// RapidJSON's own tree does not compile with a current Clang, so only its reader is used.
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/error.h"

namespace dexlab::desugared_library {
namespace {

constexpr size_t kMaxDepth = 32;
/// RapidJSON reads up to this many bytes at once, also at the end of the text.
constexpr size_t kPadding = 16;

constexpr std::array<std::string_view, 6> kKindNames = {"null",     "true or false", "a number",
                                                        "a string", "an array",      "an object"};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses the names.
class JsonFile::Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  using Kind = Json::Kind;
  using Size = rapidjson::SizeType;

  explicit Builder(JsonFile& file) : file_(file) {}

  const Json& root() const { return values_.front(); }

  bool Null() { return add(Kind::kNull); }
  bool Bool(bool value) { return add(Kind::kBoolean, value ? "true" : ""); }
  bool RawNumber(const char* text, Size size, bool) { return add(Kind::kNumber, seen(text, size)); }
  bool String(const char* text, Size size, bool) { return add(Kind::kString, seen(text, size)); }
  bool Key(const char* text, Size size, bool) {
    key_ = seen(text, size);
    return true;
  }
  bool StartObject() { return open(Kind::kObject); }
  bool StartArray() { return open(Kind::kArray); }
  bool EndObject(Size) { return close(); }
  bool EndArray(Size) { return close(); }

 private:
  std::string_view seen(const char* text, size_t size) {
    offset_ = text - file_.decoded_.data();
    return {text, size};
  }

  bool add(Kind kind, std::string_view text = {}) {
    const bool is_in_array = !open_.empty() && values_[open_.back()].is(Kind::kArray);
    const std::string_view key = is_in_array ? values_[open_.back()].key_ : key_;
    Json& value = values_.emplace_back();
    value.file_ = &file_;
    value.kind_ = kind;
    value.offset_ = offset_;
    value.key_ = key;
    value.text_ = text;
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() >= kMaxDepth) file_.refuse(offset_, "the JSON is nested too deeply");
    add(kind);
    open_.push_back(values_.size() - 1);
    return true;
  }

  bool close() {
    const std::span<const Json> items =
        file_.arena_.copy(std::span(values_).subspan(open_.back() + 1));
    values_.resize(open_.back() + 1);
    values_.back().items_ = items.data();
    values_.back().count_ = items.size();
    open_.pop_back();
    return true;
  }

  JsonFile& file_;
  /// Each open array or object, followed by its items so far.
  std::vector<Json> values_;
  std::vector<size_t> open_;
  std::string_view key_;
  size_t offset_ = 0;
};
// NOLINTEND(readability-identifier-naming)

JsonFile::JsonFile(std::string_view text, std::string_view origin) : text_(text), origin_(origin) {
  decoded_.reserve(text.size() + kPadding);
  decoded_.append(text).append(kPadding, '\0');
  // Google's reader allows comments too.
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseCommentsFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::InsituStringStream stream(decoded_.data());
  Builder builder(*this);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (result.IsError()) {
    refuse(result.Offset(),
           fmt::format("this is not JSON: {}", rapidjson::GetParseError_En(result.Code())));
  }
  root_ = builder.root();
}

void JsonFile::refuse(size_t offset, std::string_view message) const {
  fail("{}:{}: {}", origin_, 1 + std::ranges::count(text_.substr(0, offset), '\n'), message);
}

void Json::refuse(std::string_view message) const { file_->refuse(offset_, message); }

void Json::expect(Kind kind) const {
  if (is(kind)) return;
  refuse(fmt::format(
      "{} has {} where {} belongs", key_.empty() ? "the file" : fmt::format("\"{}\"", key_),
      kKindNames[static_cast<size_t>(kind_)], kKindNames[static_cast<size_t>(kind)]));
}

std::string_view Json::text() const {
  expect(Kind::kString);
  return text_;
}

int Json::number() const {
  if (!is(Kind::kString)) expect(Kind::kNumber);
  int value = 0;
  const char* const last = text_.data() + text_.size();
  const auto [end, error] = std::from_chars(text_.data(), last, value);
  if (error != std::errc() || end != last) {
    refuse(fmt::format("\"{}\" has '{}' where a whole number belongs", key_, text_));
  }
  return value;
}

bool Json::boolean() const {
  expect(Kind::kBoolean);
  return !text_.empty();
}

std::span<const Json> Json::elements() const {
  expect(Kind::kArray);
  return {items_, count_};
}

std::span<const Json> Json::elements(size_t count) const {
  if (elements().size() != count) {
    refuse(fmt::format("\"{}\" has an array of {} values where one of {} belongs", key_, count_,
                       count));
  }
  return elements();
}

std::span<const Json> Json::members() const {
  expect(Kind::kObject);
  return {items_, count_};
}

const Json* Json::find(std::string_view key) const {
  const Json* found = nullptr;
  for (const Json& member : members()) {
    if (member.key_ != key) continue;
    if (found != nullptr) member.refuse(fmt::format("the key \"{}\" is there twice", key));
    found = &member;
  }
  return found;
}

const Json& Json::operator[](std::string_view key) const {
  const Json* found = find(key);
  if (found == nullptr) refuse(fmt::format("the key \"{}\" is missing", key));
  return *found;
}

}  // namespace dexlab::desugared_library
