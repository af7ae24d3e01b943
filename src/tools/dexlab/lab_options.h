// The options and the progress display that the commands which measure share.
#pragma once

#include "lab/bench/lab.h"
#include "tools/dexlab/command.h"

namespace dexlab::cli {

/// --processes, --warmups, --iterations and --timeout.
std::vector<Option> iteration_options();
bench::Settings settings_of(const Arguments& arguments);

/// --main, --branch and --try, which override what git or a file says.
std::vector<Option> standing_options();
std::optional<bench::Standing> standing_of(const Arguments& arguments);

/// `own`, then the selection, both of the above, --machine, --repo, --db and --json.
std::vector<Option> with_lab_options(std::vector<Option> own);
bench::LabOptions lab_options_of(const Arguments& arguments);

/// Keeps a status line on a terminal; elsewhere it prints a line for each result. Failures and
/// warnings are printed as they happen.
bench::Listener progress_listener();

}  // namespace dexlab::cli
