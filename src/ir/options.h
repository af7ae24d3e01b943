// What code is compiled for, and the bugs of ART that it must then avoid. docs/compiler.md lists
// those; tests/art/tools/checker proves them absent from the code of every test.
#pragma once

#include "classfile/method_handles.h"

namespace dexlab::ir {

struct Options {
  int min_api = 1;
  bool debug = true;
  /// For a class with @ReachabilitySensitive: locals keep their objects alive. Needs `debug`.
  bool keeps_references = false;

  bool has_filled_strings() const { return min_api >= 19; }
  bool has_invoke_polymorphic() const { return min_api >= classfile::kMethodHandlesApi; }
  bool has_method_handle_constants() const { return min_api >= classfile::kHandleConstantsApi; }

  bool avoids_reusing_receiver() const { return min_api < 23 || debug; }
  bool avoids_mul_2addr() const { return min_api < 23; }
  bool avoids_long_to_int_in_place() const { return min_api < 23; }
  bool avoids_bare_forwarding_constructor() const { return min_api < 23; }
  bool avoids_handler_at_loop_header() const {
    return min_api < 23 && (!debug || keeps_references);
  }
  bool avoids_overlapping_longs() const { return min_api < 24; }
  bool avoids_leading_long_multiply() const { return min_api < 24; }
  bool avoids_many_self_calls() const { return min_api < 24; }
  bool avoids_filled_object_arrays() const { return min_api < 24; }
  bool avoids_aget_wide_in_place() const { return min_api < 28; }
  bool avoids_move_before_instance_of() const { return min_api < 29; }
  bool avoids_shared_move_exception() const { return min_api < 29; }
  bool avoids_returning_absent_classes() const { return min_api < 33; }
  bool avoids_interface_calls_to_object() const { return min_api < 34; }
};

}  // namespace dexlab::ir
