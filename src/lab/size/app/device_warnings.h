// Where the figures for one device are not what a device would install.
#pragma once

#include "lab/size/app/app_files.h"

namespace dexlab::size {

/// Lines for the user: no ABI of the splits or the bundle fits, or several whole APKs of one app
/// are summed.
std::vector<std::string> device_warnings(const Build& build, const std::vector<AppFile>& files);

}  // namespace dexlab::size
