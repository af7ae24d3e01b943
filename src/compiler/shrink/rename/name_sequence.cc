#include "compiler/shrink/rename/name_sequence.h"

#include "formats/dex/model/mutf8.h"

namespace dexlab::shrink {

std::string short_name(size_t index, std::span<const std::string> dictionary, bool is_mixed_case) {
  if (index < dictionary.size()) return dex::utf8_to_mutf8(dictionary[index]);
  index -= dictionary.size();
  constexpr std::string_view kAll =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::string_view later = kAll.substr(0, is_mixed_case ? kAll.size() : 36);
  const std::string_view first = later.substr(10);
  std::string name(1, first[index % first.size()]);
  for (index /= first.size(); index != 0; index = (index - 1) / later.size()) {
    name += later[(index - 1) % later.size()];
  }
  return name;
}

}  // namespace dexlab::shrink
