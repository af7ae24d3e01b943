#include "compiler/driver/mapping/class_text.h"

#include <charconv>

#include "compiler/driver/reports/reports.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/method_descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "formats/mapping/mapping.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kMemberIndent = "    ";
constexpr std::string_view kCommentIndent = "      ";
constexpr std::string_view kSynthesized = "# {\"id\":\"com.android.tools.r8.synthesized\"}\n";

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const unsigned char byte : text) bits |= byte;
  return bits < 0x80;
}

void append_utf8(std::string& text, std::string_view mutf8) {
  if (is_ascii(mutf8)) {
    text += mutf8;
  } else {
    text += dex::mutf8_to_utf8(mutf8);
  }
}

}  // namespace

void ClassText::begin(const shrink::ClassOrigin& origin) {
  append_type(name_, origin.type);
  add_class_line(origin.original, origin.source_file);
  if (origin.is_synthesized) text_ += kSynthesized;
  for (const shrink::FieldOrigin& field : origin.fields) add_field(field);
}

void ClassText::begin_removed(dex::TypeId original, dex::StringId source_file, size_t number) {
  name_.append(kRemovedClassPrefix).append(std::to_string(number));
  add_class_line(original, source_file);
}

void ClassText::add_method(const shrink::MethodOrigin& method, bool is_synthesized) {
  text_ += kMemberIndent;
  append_signature(source_of(method));
  append_new_name(symbols_[method.id].name);
  describe(method, is_synthesized);
}

void ClassText::add_range(const shrink::MethodOrigin& method, bool is_synthesized, LineRange lines,
                          std::span<const Frame> chain) {
  for (const Frame& frame : chain) {
    text_ += kMemberIndent;
    append_number(lines.first);
    text_ += ':';
    append_number(lines.last);
    text_ += ':';
    append_signature(frame.method);
    text_ += ':';
    append_number(frame.lines.first);
    // A single number marks a caller.
    if (&frame == chain.data()) {
      text_ += ':';
      append_number(frame.lines.last);
    }
    append_new_name(symbols_[method.id].name);
  }
  if (described_ != method.id) describe(method, is_synthesized);
}

MappedClass ClassText::finish(Arena& arena) {
  const MappedClass mapped{arena.copy_text(name_), arena.copy_text(text_)};
  name_.clear();
  text_.clear();
  signature_id_ = described_ = dex::MethodId::kNone;
  return mapped;
}

void ClassText::append_name(std::string& text, dex::StringId name) const {
  append_utf8(text, symbols_[name]);
}

void ClassText::append_type(std::string& text, dex::TypeId type) const {
  const std::string_view descriptor = symbols_[type];
  if (descriptor[0] != 'L') {
    text += dex::java_name(descriptor);
    return;
  }
  const size_t start = text.size();
  append_utf8(text, dex::internal_name(descriptor));
  std::ranges::replace(std::span(text).subspan(start), '/', '.');
}

void ClassText::append_number(uint32_t number) {
  std::array<char, 10> digits{};
  text_.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

/// "void a.B.f(int,long)", with the holder only if it is another class.
void ClassText::append_signature(dex::MethodId id) {
  if (id != signature_id_) {
    const dex::MethodRef& method = symbols_[id];
    signature_id_ = id;
    signature_.clear();
    append_type(signature_, symbols_[method.proto].return_type);
    signature_ += ' ';
    if (method.holder != holder_) {
      append_type(signature_, method.holder);
      signature_ += '.';
    }
    append_name(signature_, method.name);
    signature_ += '(';
    for (const dex::TypeId type : symbols_.parameters(method.proto)) {
      if (signature_.back() != '(') signature_ += ',';
      append_type(signature_, type);
    }
    signature_ += ')';
  }
  text_ += signature_;
}

void ClassText::append_new_name(dex::StringId name) {
  text_ += " -> ";
  append_name(text_, name);
  text_ += '\n';
}

void ClassText::add_class_line(dex::TypeId original, dex::StringId source_file) {
  holder_ = original;
  append_type(text_, original);
  text_.append(" -> ").append(name_).append(":\n");
  if (source_file == dex::StringId::kNone) return;
  text_.append(R"(# {"id":"sourceFile","fileName":)")
      .append(json_quoted(dex::mutf8_to_utf8(symbols_[source_file])))
      .append("}\n");
}

void ClassText::add_field(const shrink::FieldOrigin& field) {
  const dex::FieldRef& now = symbols_[field.id];
  const dex::FieldRef& original = symbols_[field.original];
  if (original == dex::FieldRef{holder_, now.name, now.type}) return;
  text_ += kMemberIndent;
  append_type(text_, original.type);
  text_ += ' ';
  if (original.holder != holder_) {
    append_type(text_, original.holder);
    text_ += '.';
  }
  append_name(text_, original.name);
  append_new_name(now.name);
  if (now.type != original.type) add_residual_signature(symbols_[now.type]);
}

/// DEX allows nothing in a descriptor that JSON would escape.
void ClassText::add_residual_signature(std::string_view descriptor) {
  text_.append(kCommentIndent)
      .append(R"(# {"id":"com.android.tools.r8.residualsignature","signature":")");
  append_utf8(text_, descriptor);
  text_ += "\"}\n";
}

void ClassText::describe(const shrink::MethodOrigin& method, bool is_synthesized) {
  described_ = method.id;
  if (is_synthesized) text_.append(kCommentIndent).append(kSynthesized);
  const dex::ProtoId proto = symbols_[method.id].proto;
  if (proto != symbols_[source_of(method)].proto) {
    add_residual_signature(descriptor_of(symbols_, proto));
  }
}

}  // namespace dexlab::compiler
