#pragma once

#include <sys/stat.h>

#include "support/platform/file_system.h"

namespace dexlab::platform {

FileStatus status_from(const struct stat& status);

}  // namespace dexlab::platform
