#include "formats/dex/model/method_descriptors.h"

#include "formats/dex/model/descriptors.h"

namespace dexlab::dex {

void append_descriptor(std::string& text, const Symbols& symbols, ProtoId proto) {
  text += '(';
  for (const TypeId type : symbols.parameters(proto)) text += symbols[type];
  text += ')';
  text += symbols[symbols[proto].return_type];
}

std::string descriptor_of(const Symbols& symbols, ProtoId proto) {
  std::string text;
  append_descriptor(text, symbols, proto);
  return text;
}

bool is_named_method(std::string_view text) {
  const size_t open = text.find('(');
  if (open == 0 || open == std::string_view::npos) return false;
  text.remove_prefix(open + 1);
  while (const size_t length = descriptor_length(text)) text.remove_prefix(length);
  return text.starts_with(')') && is_descriptor(text.substr(1));
}

}  // namespace dexlab::dex
