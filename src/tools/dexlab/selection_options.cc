#include "tools/dexlab/selection_options.h"

#include <algorithm>
#include <set>

#include "lab/common/written_number.h"
#include "support/error.h"

namespace dexlab::cli {
namespace {

using history::Series;

std::vector<std::string> patterns_of(const Arguments& arguments, std::string_view option,
                                     std::span<const Series> all,
                                     std::initializer_list<std::string Series::*> fields) {
  std::set<std::string> names;
  for (const Series& series : all) {
    for (const auto field : fields) names.insert(series.*field);
  }
  names.erase("");
  for (const std::string& pattern : arguments.list(option)) {
    const auto fits = [&](const std::string& name) { return analysis::matches(pattern, name); };
    if (names.empty() || std::ranges::any_of(names, fits)) continue;
    constexpr size_t kListed = 12;
    std::string known;
    size_t count = 0;
    for (const std::string& name : names) {
      if (++count <= kListed) known += (known.empty() ? "" : ", ") + name;
    }
    fail("{} '{}' matches nothing in the history, which has {}{}", option, pattern, known,
         count > kListed ? fmt::format(" and {} more", count - kListed) : "");
  }
  return arguments.list(option);
}

}  // namespace

std::vector<Option> with_selection_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {option("--benchmark", "PATTERN", "Only these benchmarks; * is a wildcard").repeated(),
       option("--metric", "PATTERN", "These metrics, in place of the headline ones").repeated(),
       option("--toolchain", "PATTERN", "Only these toolchains").repeated(),
       option("--machine", "PATTERN", "Only these machines").repeated(), db_option(), json_flag()});
  return own;
}

analysis::Selection result_selection_of(const Arguments& arguments,
                                        std::span<const Series> series) {
  return {.benchmarks =
              patterns_of(arguments, "--benchmark", series, {&Series::benchmark, &Series::parent}),
          .toolchains = patterns_of(arguments, "--toolchain", series, {&Series::toolchain}),
          .machines = patterns_of(arguments, "--machine", series, {&Series::machine})};
}

analysis::Selection selection_of(const Arguments& arguments, std::span<const Series> series) {
  analysis::Selection selection = result_selection_of(arguments, series);
  selection.metrics = patterns_of(arguments, "--metric", series, {&Series::metric});
  return selection;
}

Option floor_option() {
  return option("--floor", "PERCENT", "The smallest change that counts").by_default("0.1");
}

double floor_of(const Arguments& arguments) {
  std::string_view text = arguments.text("--floor");
  if (text.ends_with('%')) text.remove_suffix(1);
  const double percent = parse_written_number(text, '.').value_or(-1);
  if (percent < 0)
    fail("--floor: '{}' is not a percentage, such as 0.5", arguments.text("--floor"));
  return percent / 100;
}

}  // namespace dexlab::cli
