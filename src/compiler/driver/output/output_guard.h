// Decides whether the compiler may replace or remove a file that is in its output's place.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

enum class OutputKind : uint8_t { kDex, kDexArchive, kGlobals };

/// Throws an Error if the file at `path` is of another kind, or is one that the compilation reads.
/// An input may go only if all that it holds is in the output, as when DEX files merge in place.
/// May be called from several threads.
void check_replaceable(const Compilation& compilation, const std::string& path, OutputKind kind);

struct ReportKind {
  std::string_view flag;
  /// As in "a mapping".
  std::string_view description;
  /// Whether the file, which is not empty, is such a report. Its name proves nothing: many kinds of
  /// file end in .txt, .json or .zip.
  bool (*recognises)(const std::string& path);
};

/// The same for a report, which never replaces an input.
void check_replaceable(const Compilation& compilation, const std::string& path,
                       const ReportKind& kind);

/// For the file of one class. Where letter case is ignored, "A.dex" must not replace "a.dex".
void check_is_no_other_class(const std::string& path);

/// Whether the file is an archive with an entry of this name.
bool is_archive_with(const std::string& path, std::string_view entry);

/// As check_replaceable(), for --trace.
void check_trace_file(const Compilation& compilation);

}  // namespace dexlab::compiler
