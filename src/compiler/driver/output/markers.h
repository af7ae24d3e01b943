// The string in each output file that says how it was made.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// This compilation's and those that it keeps of its inputs. None claims checksums that are absent.
std::vector<dex::StringId> output_markers(Compilation& compilation);

/// Whether dexlab-d8 wrote this string.
bool is_own_marker(std::string_view marker);

/// For a file that holds only a helper that desugaring made. Neither its name nor its flags tell
/// such a helper from one that an earlier tool made and that came here as a class file.
std::string helper_marker(const Compilation& compilation);
bool is_helper_marker(std::string_view marker);

/// Whether a marker is that of one of our intermediate builds.
bool is_intermediate_marker(std::string_view marker);

}  // namespace dexlab::compiler
