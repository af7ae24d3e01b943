// What a benchmark compiles, as files and flags.
#pragma once

#include "lab/bench/workloads/compiler.h"

namespace dexlab::bench {

struct Feature {
  std::string program;
  std::string resources;
};

/// All paths are absolute.
struct App {
  Words program;
  Words classpath;
  Words library;
  Words rules;
  std::string desugared_library;
  int min_api = 21;

  // The rest comes only from a compiler dump.
  std::string mode;
  bool compat = false;
  bool is_partial = false;  ///< R8 was to shrink only some packages.
  std::vector<Feature> features;
  std::string resources;
  Words art_profiles;
  Words desugaring_flags;  ///< For every call.
  Words output_flags;      ///< For calls that write the final output.
  Words d8_flags;
  Words r8_flags;
  Variables system_properties;

  /// The program with its features.
  Words all_programs() const;
};

/// An input that is not there, which an optional benchmark may lack.
class MissingInput : public Error {
 public:
  using Error::Error;
};

/// Finds the inputs, and unpacks a dump or packs class folders into `scratch`.
App load_app(const BenchmarkSpec& benchmark, const Place& place,
             const std::filesystem::path& scratch);

/// `flag` before each of the values.
Words each(const std::string& flag, const Words& values);

/// The mode, API level, libraries and desugaring: what every call shares. `default_mode` applies
/// unless the benchmark sets one.
Words common_flags(const App& app, const BenchmarkSpec& benchmark, const std::string& default_mode);

}  // namespace dexlab::bench
