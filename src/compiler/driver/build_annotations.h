// Annotations of build visibility, which only an intermediate build keeps.
#pragma once

#include "formats/dex/model/program.h"

namespace dexlab::compiler {

/// False for an annotation that nothing on a device reads.
bool is_needed_at_run_time(const dex::Annotation& annotation, const dex::Symbols& symbols);

/// D8's mark on the helper classes in its intermediate output.
bool is_d8_helper_tag(const dex::Annotation& annotation, const dex::Symbols& symbols);

/// Leaves, everywhere in the class, only the annotations that are needed at run time.
void strip_build_annotations(dex::Class& cls, const dex::Symbols& symbols, Arena& arena);

}  // namespace dexlab::compiler
