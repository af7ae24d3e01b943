// Uses the installed library, making the mistake that its argument names.
#include <dexlab/timing.h>

#include <cstdio>

int main(int argc, char** argv) {
  const std::string_view mistake = argc > 1 ? argv[1] : "";
  dexlab::timing::Timing timing("Consumer");
  {
    const auto phase = timing.scope("Phase");
    if (mistake == "end-of-guard") timing.end();
    if (mistake == "open-in-guard") timing.begin("Left open");
  }
  {
    auto merger = timing.merger("Loop", 1);
    const auto task = merger.task(0);
    if (mistake == "open-in-task") task.timing().begin("Left open");
  }
  if (mistake == "extra-end") timing.end();
  if (mistake == "open-at-finish") timing.begin("Left open");
  std::fputs(timing.report({.min_ms = 0}).c_str(), stdout);
}
