// What a program's main() needs from the system.
#pragma once

#include <atomic>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab::platform {

/// The first call of main(). Returns the arguments in UTF-8, without the program's name, and makes
/// the standard streams pass bytes on unchanged.
std::vector<std::string> begin_program(int argc, char** argv);

/// Writes and flushes UTF-8 text, so that a console shows it rightly too. A failure sets errno.
bool write_text(std::FILE* stream, std::string_view text);

/// From now on, Ctrl-C and other requests to stop do not end the process. They set the flag that is
/// returned, and make a wait for a pipe on the calling thread fail.
const std::atomic<bool>& cancel_on_signals();
/// After such a request, ends the process as the request would have. That tells a shell or a build
/// tool to stop too.
void die_if_cancelled();

/// From now on, writing to a closed pipe or past a size limit only fails, and ends no process.
void ignore_write_signals();

unsigned process_id();

/// In UTF-8, which std::getenv() does not give on Windows.
std::optional<std::string> environment_variable(const char* name);

}  // namespace dexlab::platform
