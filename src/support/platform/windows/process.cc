#include "support/platform/process.h"

#include <fcntl.h>
#include <io.h>

#include <new>

#include "support/platform/windows/win32.h"

// The C library's own parser of the command line, which its headers do not declare.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expands_wildcards, int* new_mode);

namespace dexlab::platform {
namespace {

std::atomic<bool> cancelled = false;
HANDLE waiting_thread = nullptr;

/// This runs on a thread of its own. It never returns: if the window was closed, that would end the
/// process before it has removed its files. Repeating also ends a wait that begins later.
BOOL WINAPI cancel(DWORD) {
  cancelled = true;
  while (true) {
    CancelSynchronousIo(waiting_thread);
    Sleep(1000);
  }
}

}  // namespace

std::vector<std::string> begin_program(int, char**) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // main()'s own arguments have lost what the ANSI code page lacks. Wildcards are expanded, as the
  // shell does not do that here and Java's launcher does it for D8.
  int count = 0;
  int new_mode = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  if (__wgetmainargs(&count, &wide, &environment, 1, &new_mode) < 0) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(wide[i]));
  return arguments;
}

bool write_text(std::FILE* stream, std::string_view text) {
  const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  if (DWORD unused = 0; GetConsoleMode(console, &unused)) {
    const std::wstring wide = to_utf16(text);
    return checked(WriteConsoleW(console, wide.data(), wide.size(), &unused, nullptr));
  }
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

const std::atomic<bool>& cancel_on_signals() {
  waiting_thread = OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId());
  SetConsoleCtrlHandler(cancel, TRUE);
  return cancelled;
}

void die_if_cancelled() {
  if (cancelled) TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void ignore_write_signals() {}

unsigned process_id() { return GetCurrentProcessId(); }

std::optional<std::string> environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(to_utf16(name).c_str());
  return value == nullptr ? std::nullopt : std::optional(to_utf8(value));
}

}  // namespace dexlab::platform
