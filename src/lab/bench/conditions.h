// What is recorded beside a benchmark's numbers, so that a step can be told to be the machine's.
#pragma once

#include "lab/bench/suite/plan.h"
#include "lab/bench/workloads/app.h"

namespace dexlab::bench {

/// Times a fixed workload of about 10 ms a few times, and appends the samples.
void run_control(history::Conditions& conditions);

/// Both digests are empty wherever they might miss a change: what a command or a script runs and
/// reads is unknown, and so is what flags and keep rules refer to.
std::string tool_digest(const Job& job, const Place& place);
std::string input_digest(const Job& job, const App& app, const Place& place);

}  // namespace dexlab::bench
