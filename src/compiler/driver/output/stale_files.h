// What an earlier compile left in an output folder, and a device or a merge would take for new.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Paths in the --output folder: each classesN.dex that is not written again, or, with a file for
/// each class or class file, the helpers that were made for a class that is compiled now, and are
/// not written again.
std::vector<std::string> stale_dex_files(const Compilation& compilation);

/// `resources` ends, from `first` on, with the files of the input `path`. If that is a directory
/// with the output folder somewhere inside it, this removes those that an earlier compile put
/// there.
void leave_out_earlier_output(const Options& options, const std::string& path,
                              std::vector<classfile::Resource>& resources, size_t first);

/// Throws an Error if `file` is a companion that would replace, at `path`, one that came from a
/// class file and has other methods.
void check_companion_is_kept(const Compilation& compilation, const OutputFile& file,
                             const std::string& path);

/// Paths in the --globals-output folder, for output files that need no global class any more.
std::vector<std::string> stale_globals_files(const Compilation& compilation);

}  // namespace dexlab::compiler
