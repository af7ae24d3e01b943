#include "compiler/program/api/api_versions.h"

#include <expat.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <exception>
#include <memory>
#include <optional>
#include <unordered_set>

#include "formats/dex/model/method_descriptors.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::program {
namespace {

constexpr int kMaxDepth = 16;

std::optional<int> parse_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < 0) return std::nullopt;
  return number;
}

bool is_class_name(std::string_view text) {
  return text.find_first_of(".;[ ") == std::string_view::npos;
}

/// Quotes the file's text in a message, which must stay one short line.
std::string excerpt(std::string_view text) {
  constexpr size_t kLongest = 100;
  return std::string(text.substr(0, std::min(text.find_first_of("\r\n"), kLongest)));
}

/// Attributes and elements that it does not know are passed over, as each SDK adds some: `module`,
/// `sdks` and <sdk> tell of extensions, which a device of a given level may or may not have.
class Parser {
 public:
  explicit Parser(const std::string& name) : name_(name) {
    if (!xml_) throw std::bad_alloc();
    XML_SetUserData(xml_.get(), this);
    XML_SetElementHandler(
        xml_.get(),
        [](void* self, const char* tag, const char** attributes) {
          guard(self, [&](Parser& parser) { parser.open(tag, attributes); });
        },
        [](void* self, const char*) { --static_cast<Parser*>(self)->depth_; });
    // Entities could make a small file expand to a huge one.
    XML_SetStartDoctypeDeclHandler(
        xml_.get(), [](void* self, const char*, const char*, const char*, int) {
          guard(self, [](Parser& parser) { parser.refuse("an API database has no DOCTYPE"); });
        });
  }

  std::vector<ApiClass> parse(std::string_view text) {
    const XML_Status status = XML_Parse(xml_.get(), text.data(), static_cast<int>(text.size()), 1);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) {
      refuse(fmt::format("the API database is not the XML of the SDK's api-versions.xml: {}",
                         XML_ErrorString(XML_GetErrorCode(xml_.get()))));
    }
    if (classes_.empty()) fail("{}: the API database lists no class", name_);
    return std::move(classes_);
  }

 private:
  /// Exceptions must not pass through the parser's C code.
  template <typename Action>
  static void guard(void* self, Action action) {
    Parser& parser = *static_cast<Parser*>(self);
    if (parser.failure_) return;
    try {
      action(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
      XML_StopParser(parser.xml_.get(), 0);
    }
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    fail("{}, line {}: {}", name_, XML_GetCurrentLineNumber(xml_.get()), cause);
  }

  void open(std::string_view tag, const char** attributes) {
    tag_ = tag;
    attributes_ = attributes;
    if (++depth_ > kMaxDepth) refuse("elements are nested too deeply for an API database");
    if (depth_ == 1) return open_root();
    if (depth_ == 2) is_in_class_ = tag == "class";
    if (tag == "class") {
      if (depth_ != 2) refuse("<class> must be directly inside <api>");
      open_class();
    } else if (tag == "method" || tag == "field" || tag == "extends" || tag == "implements") {
      if (depth_ != 3 || !is_in_class_) refuse(fmt::format("<{}> must be inside <class>", tag));
      open_part(classes_.back());
    }
  }

  void open_root() {
    if (tag_ != "api") {
      refuse(fmt::format("an API database begins with <api>, not <{}>", excerpt(tag_)));
    }
    first_level_ = level("min").value_or(1);
  }

  void open_class() {
    ApiClass& cls = classes_.emplace_back(ApiClass{class_entry(1)});
    if (!names_.insert(cls.name).second) {
      refuse(fmt::format("class {} is listed twice", excerpt(cls.name)));
    }
  }

  void open_part(ApiClass& cls) {
    if (tag_ == "extends") return cls.superclasses.push_back(class_entry(cls.since));
    if (tag_ == "implements") return cls.interfaces.push_back(class_entry(cls.since));
    const ApiEntry& member = cls.members.emplace_back(entry(cls.since));
    if (tag_ == "method" && !dex::is_named_method(member.name)) {
      refuse(fmt::format("'{}' is not a method, as in f(I)V", excerpt(member.name)));
    }
  }

  ApiEntry class_entry(int inherited_level) const {
    ApiEntry result = entry(inherited_level);
    if (!is_class_name(result.name)) {
      refuse(fmt::format("'{}' is not a class, as in a/b/C", excerpt(result.name)));
    }
    return result;
  }

  ApiEntry entry(int inherited_level) const {
    const std::string_view name = attribute("name").value_or("");
    if (name.empty()) refuse(fmt::format("<{}> has no name", tag_));
    const int since = level("since").value_or(inherited_level);
    // The file does not look back beyond its first level, so what is there may be of any age.
    return {std::string(name), since <= first_level_ ? 1 : since, level("removed").has_value()};
  }

  std::optional<std::string_view> attribute(std::string_view key) const {
    for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
      if (*pair == key) return trim(pair[1]);
    }
    return std::nullopt;
  }

  std::optional<int> level(std::string_view key) const {
    const std::optional<std::string_view> text = attribute(key);
    if (!text) return std::nullopt;
    const size_t dot = text->find('.');
    const std::optional<int> major = parse_number(text->substr(0, dot));
    const std::optional<int> minor =
        dot == std::string_view::npos ? 0 : parse_number(text->substr(dot + 1));
    if (!major || !minor) {
      refuse(fmt::format("{}=\"{}\" is not an API level, such as 21 or 36.1", key, excerpt(*text)));
    }
    return *major >= kUnreleasedLevel ? kUnreleasedLevel : *major + (*minor == 0 ? 0 : 1);
  }

  const std::string& name_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> xml_{XML_ParserCreate(nullptr),
                                                                    XML_ParserFree};
  std::exception_ptr failure_;
  std::vector<ApiClass> classes_;
  std::unordered_set<std::string> names_;
  int first_level_ = 1;
  int depth_ = 0;
  bool is_in_class_ = false;
  /// Of the element that is being opened.
  std::string_view tag_;
  const char** attributes_ = nullptr;
};

}  // namespace

std::vector<ApiClass> parse_api_versions(Bytes xml, const std::string& name) {
  const std::string_view text = as_text(xml);
  assert(text.size() <= kMaxApiVersionsSize);
  if (text.starts_with("\x1f\x8b")) fail("{}: the API database is gzipped; unpack it", name);
  if (name.ends_with(".ser") && !text.starts_with('<')) {
    fail("{}: D8's own form of API database cannot be read; give the SDK's api-versions.xml", name);
  }
  return Parser(name).parse(text);
}

}  // namespace dexlab::program
