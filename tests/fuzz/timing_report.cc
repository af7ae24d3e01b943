// A compiler's printed timing report, and adding it to a total.
#include "lab/bench/workloads/timing_report.h"

#include <cmath>

#include "fuzz/target.h"

namespace dexlab::fuzz {
namespace {

void check(const history::Phase& phase, size_t samples) {
  require(phase.samples.size() == samples, "a phase has a sample for each iteration");
  for (const double sample : phase.samples) require(std::isfinite(sample), "times are finite");
  for (const history::Phase& child : phase.children) check(child, samples);
}

}  // namespace
}  // namespace dexlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    const std::optional<history::Phase> tree = bench::parse_timing_report(as_text({data, size}));
    if (!tree) return 0;
    fuzz::check(*tree, 1);
    history::Phase total;
    bench::add_timing(total, *tree, 0);
    bench::add_timing(total, *tree, 2);
    bench::pad_timing(total, 4);
    fuzz::check(total, 4);
  } catch (const Error&) {
    // Too deep.
  }
  return 0;
}
