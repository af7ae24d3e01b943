#include "tools/dexlab/render/markdown.h"

#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

}  // namespace

std::string markdown_code(std::string_view text) {
  if (text.empty()) return "";
  std::string fence = "`";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  const std::string padding = fence.size() > 1 ? " " : "";
  return fence + padding + printable(text) + padding + fence;
}

std::string markdown_cell(std::string_view text) { return escaped(markdown_code(text), "|"); }

std::string markdown_plain(std::string_view text) {
  return escaped(printable(text), "\\`*_[]<>&|~$#@!");
}

}  // namespace dexlab::cli
