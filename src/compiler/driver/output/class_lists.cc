#include "compiler/driver/output/class_lists.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/method_descriptors.h"
#include "formats/dex/model/mutf8.h"
#include "support/error.h"
#include "support/function_ref.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

/// Calls `take` with each line in modified UTF-8, which returns whether it is of the form
/// `expected`.
void for_each_line(std::string_view text, std::string_view origin, std::string_view expected,
                   FunctionRef<bool(std::string_view)> take) {
  size_t number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::string converted = dex::utf8_to_mutf8(line);
    if (!dex::is_mutf8(converted)) fail("{}:{}: the line is not UTF-8", origin, number);
    if (!take(converted)) fail("{}:{}: expected {}, not '{}'", origin, number, expected, line);
  }
}

bool is_plain(std::string_view name) { return name.find_first_of(".\\*?") == std::string::npos; }

}  // namespace

std::vector<std::string> parse_main_dex_list(std::string_view text, std::string_view origin) {
  std::vector<std::string> descriptors;
  for_each_line(text, origin, "a class as in a/b/C.class", [&](std::string_view line) {
    constexpr std::string_view kSuffix = ".class";
    if (!line.ends_with(kSuffix)) return false;
    descriptors.push_back(fmt::format("L{};", line.substr(0, line.size() - kSuffix.size())));
    return dex::is_descriptor(descriptors.back()) && is_plain(descriptors.back());
  });
  return descriptors;
}

std::vector<ProfileRule> parse_profile(std::string_view text, std::string_view origin) {
  constexpr std::string_view kExpected =
      "a rule without wildcards, as in La/b/C; or HSPLa/b/C;->f(I)V";
  std::vector<ProfileRule> rules;
  for_each_line(text, origin, kExpected, [&](std::string_view line) {
    ProfileRule& rule = rules.emplace_back();
    for (; !line.empty() && kProfileFlags.find(line[0]) != std::string_view::npos;
         line.remove_prefix(1)) {
      rule.flags |= 1 << kProfileFlags.find(line[0]);
    }
    const size_t arrow = line.find("->");
    rule.descriptor = line.substr(0, arrow);
    if (arrow != std::string_view::npos) {
      // ART's dumps add inline caches, as in "f()V+La/B;".
      line.remove_prefix(arrow + 2);
      rule.method = line.substr(0, line.find('+', line.find(')')));
      if (!dex::is_named_method(rule.method) || !is_plain(rule.method)) return false;
    }
    return dex::is_descriptor(rule.descriptor) && is_plain(rule.descriptor);
  });
  return rules;
}

}  // namespace dexlab::compiler
