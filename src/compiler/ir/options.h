#pragma once

namespace dexlab::ir {

/// What code is compiled for.
struct Options {
  int min_api = 1;
  bool debug = true;
  /// For a class with @ReachabilitySensitive: locals keep their objects alive. Needs `debug`.
  bool keeps_references = false;
};

}  // namespace dexlab::ir
