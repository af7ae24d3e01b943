// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dexlab::cli {

/// "2,094,332"
std::string format_count(int64_t count);
/// "+1,024", "-12", "0"
std::string format_signed_count(int64_t count);
/// "1 commit", "3 commits", "2 classes"
std::string format_quantity(size_t count, std::string_view noun);

/// "512 B", "2.00 MiB"
std::string format_bytes(double bytes);
/// "990 ns", "1.10 µs", "79.3 ms", "5.95 s", "2m 05s"
std::string format_duration(double nanoseconds);
/// A fraction as a signed percentage: 0.111 is "+11.1%".
std::string format_change(double fraction);
/// A value in one of the history's units: "ns", "bytes", "count" or any other.
std::string format_value(double value, std::string_view unit);

}  // namespace dexlab::cli
