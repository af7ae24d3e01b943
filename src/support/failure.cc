#include "support/failure.h"

#include <new>
#include <system_error>

namespace dexlab {

const char* describe_failure(const std::exception& failure) {
  const auto* system = dynamic_cast<const std::system_error*>(&failure);
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
      (system != nullptr && system->code() == std::errc::not_enough_memory)) {
    return "out of memory";
  }
  if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) {
    return "cannot start a thread: the limit on threads or on memory is reached";
  }
  return failure.what();
}

}  // namespace dexlab
