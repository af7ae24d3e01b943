#include "support/version.h"

namespace dexlab {

std::string_view version() { return DEXLAB_VERSION; }

}  // namespace dexlab
