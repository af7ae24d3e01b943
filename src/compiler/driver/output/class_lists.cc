#include "compiler/driver/output/class_lists.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

/// `parse` gives a line's descriptor, or nothing if the line is not of the form `expected`.
template <typename Parse>
std::vector<std::string> read_list(const std::string& path, std::string_view expected,
                                   Parse parse) {
  const std::string text = read_text_file(path);
  std::vector<std::string> descriptors;
  size_t number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::string descriptor = dex::utf8_to_mutf8(parse(line));
    if (!dex::is_mutf8(descriptor)) fail("{}:{}: the line is not UTF-8", path, number);
    if (!dex::is_descriptor(descriptor) || descriptor.find_first_of(".\\*?") != std::string::npos) {
      fail("{}:{}: expected {}, not '{}'", path, number, expected, line);
    }
    descriptors.push_back(descriptor);
  }
  return descriptors;
}

/// "f(I)V", and nothing after it but the inline caches that ART's dumps add, as in "+La/B;".
bool is_method(std::string_view text) {
  const size_t close = text.find(')');
  if (close == std::string_view::npos) return false;
  const std::string_view rest = text.substr(close + 1);
  return dex::is_descriptor(rest.substr(0, rest.find('+')));
}

}  // namespace

std::vector<std::string> read_main_dex_list(const std::string& path) {
  return read_list(path, "a class as in a/b/C.class", [](std::string_view line) {
    constexpr std::string_view kSuffix = ".class";
    if (!line.ends_with(kSuffix)) return std::string();
    return fmt::format("L{};", line.substr(0, line.size() - kSuffix.size()));
  });
}

std::vector<std::string> read_startup_profile(const std::string& path) {
  return read_list(path, "a rule without wildcards, as in La/b/C; or HSPLa/b/C;->f(I)V",
                   [](std::string_view line) {
                     line.remove_prefix(std::min(line.find_first_not_of("HSP"), line.size()));
                     const size_t arrow = std::min(line.find("->"), line.size());
                     if (arrow != line.size() && !is_method(line.substr(arrow + 2))) line = {};
                     return std::string(line.substr(0, arrow));
                   });
}

}  // namespace dexlab::compiler
