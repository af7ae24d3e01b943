// The API levels of one compilation.
#pragma once

#include <memory>

#include "compiler/driver/compilation.h"
#include "compiler/program/api/api_database.h"
#include "compiler/program/api/platform.h"

namespace dexlab::compiler {

/// The one that the options name, or else the one beside the first android.jar of the library that
/// has one. Nothing if the levels are not wanted.
std::optional<Input> find_api_database(const Options& options);

class ApiLevels {
 public:
  /// Opens that database. Borrows the compilation.
  explicit ApiLevels(Compilation& compilation);

  /// Null if the levels are not known, or not wanted.
  const program::Platform* platform() const { return platform_.get(); }

  /// Begins again without what the platform has learnt from the class path.
  void forget_classes(Compilation& compilation);

 private:
  std::optional<program::ApiDatabase> database_;
  std::unique_ptr<program::Platform> platform_;
};

}  // namespace dexlab::compiler
