// The one exception type for bad input and failed I/O. Our own bugs are assertions instead.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace dexlab {

/// what() is one line for the user: "app.jar!a/B.class, offset 412: constant 97 is not a class".
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn, gnu::cold]] void throw_error(fmt::string_view format, fmt::format_args arguments);

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... arguments) {
  throw_error(format, fmt::make_format_args(arguments...));
}

/// Throws "<path>: cannot <action>: <the text of errno>".
[[noreturn]] void fail_with_errno(std::string_view path, std::string_view action);

}  // namespace dexlab
