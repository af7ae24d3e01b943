// What one device downloads of a bundle: not its metadata, nor the libraries, images and languages
// that are for other devices.
#pragma once

#include "lab/size/app/app_files.h"

namespace dexlab::size {

/// For each of a table's values, whether the device gets it.
std::vector<bool> delivered_values(const android::ResourceTable& table, const Device& device);

/// Lowers the download bytes of the files that lie in bundles. Their tables must have been read.
/// Returns the stored bytes of what the device does not get.
int64_t limit_downloads(std::vector<AppFile>& files, const Device& device);

}  // namespace dexlab::size
