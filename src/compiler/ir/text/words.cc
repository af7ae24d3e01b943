#include "compiler/ir/text/words.h"

#include <charconv>

#include "formats/dex/model/descriptors.h"
#include "support/error.h"

namespace dexlab::ir {
namespace {

using dex::IndexKind;

int64_t to_number(std::string_view word, int base) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value, base);
  if (error != std::errc() || end != word.end()) fail("'{}' is not a number", word);
  return value;
}

}  // namespace

std::string_view Words::peek() const {
  const std::string_view text =
      rest_.substr(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
  if (text.starts_with('#')) return {};
  if (!text.starts_with('"')) return text.substr(0, text.find_first_of(" \t\r"));
  const size_t end = text.find('"', 1);
  if (end == std::string_view::npos) fail("a string has no end");
  return text.substr(0, end + 1);
}

std::string_view Words::take() {
  const std::string_view word = peek();
  if (word.empty()) fail("the line ends too soon");
  rest_ = {word.end(), rest_.end()};
  return word;
}

bool Words::accept(std::string_view word) { return peek() == word && !take().empty(); }

int64_t Words::number(std::string_view word) { return to_number(word, 10); }

dex::TypeId Words::type(std::string_view word) {
  if (!dex::is_descriptor(word)) fail("'{}' is not a type", word);
  return symbols_.type(word);
}

dex::StringId Words::string(std::string_view word) {
  if (!word.starts_with('"')) fail("'{}' is not a string", word);
  std::string text;
  for (size_t i = 1; i + 1 < word.size(); i += word[i] == '\\' ? 3 : 1)
    text += word[i] == '\\' ? static_cast<char>(to_number(word.substr(i + 1, 2), 16)) : word[i];
  return symbols_.string(text);
}

dex::ProtoId Words::proto(std::string_view word) {
  const dex::ProtoId proto = symbols_.proto(word);
  if (proto == dex::ProtoId::kNone) fail("'{}' is not a method's type", word);
  return proto;
}

uint32_t Words::take_symbol(IndexKind kind) {
  const std::string_view word = take();
  switch (kind) {
    case IndexKind::kString: return raw(string(word));
    case IndexKind::kType: return raw(type(word));
    case IndexKind::kProto: return raw(proto(word));
    case IndexKind::kMethodHandle: {
      const auto handle = static_cast<dex::MethodHandleKind>(number(word));
      const IndexKind member = is_field_accessor(handle) ? IndexKind::kField : IndexKind::kMethod;
      return raw(symbols_.method_handle({handle, take_symbol(member)}));
    }
    case IndexKind::kCallSite: fail("a call site cannot be read from text");
    default: break;
  }
  const size_t dot = word.find('.');
  const size_t colon = word.find(':', dot);
  if (colon == std::string_view::npos) fail("'{}' is not of the form CLASS.NAME:TYPE", word);
  const dex::TypeId holder = type(word.substr(0, dot));
  const dex::StringId name = symbols_.string(word.substr(dot + 1, colon - dot - 1));
  const std::string_view rest = word.substr(colon + 1);
  return kind == IndexKind::kField ? raw(symbols_.field({holder, name, type(rest)}))
                                   : raw(symbols_.method({holder, name, proto(rest)}));
}

}  // namespace dexlab::ir
