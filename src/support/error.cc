#include "support/error.h"

#include <cerrno>
#include <system_error>

namespace dexlab {

void throw_error(fmt::string_view format, fmt::format_args arguments) {
  throw Error(fmt::vformat(format, arguments));
}

void fail_with_errno(std::string_view path, std::string_view action) {
  fail("{}: cannot {}: {}", path, action, std::generic_category().message(errno));
}

}  // namespace dexlab
