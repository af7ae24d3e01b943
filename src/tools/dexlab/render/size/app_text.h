// The parts of `dexlab size` that are about the whole app.
#pragma once

#include "lab/size/app/app_diff.h"

namespace dexlab::cli {

/// The lines under the title: the manifest, and the device that was assumed.
std::string app_heading(const size::AppProfile& app);

/// The largest files and folders beside the code; empty if there are none.
std::string overview_table(const size::AppProfile& app);

std::string parts_table(const size::AppProfile& app, size::AppLevel level, size::Measure measure,
                        const std::vector<size::Part>& parts);

/// Every line of the manifests.
std::string manifest_text(const size::AppProfile& app);

/// "Resource type"
std::string level_title(size::AppLevel level);

}  // namespace dexlab::cli
