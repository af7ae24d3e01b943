// The JVM allows names that DEX does not, and ART rejects a whole file for one of them.
#pragma once

#include <atomic>
#include <vector>

#include "formats/dex/model/references.h"

namespace dexlab::compiler {

/// May be used from several threads. It is made when all symbols exist.
class NameChecker {
 public:
  NameChecker(const dex::Symbols& symbols, int min_api);

  /// Throws an Error that names the class and the name.
  void check(const dex::CollectedClass& collected);

 private:
  void check(dex::IndexKind kind, uint32_t id);
  void check_type(dex::TypeId type);
  void check_member_name(dex::StringId name);
  void check_name(std::string_view name, bool is_valid) const;

  const dex::Symbols& symbols_;
  const bool allows_spaces_;
  /// By id: what was found valid.
  std::vector<std::atomic<bool>> types_;
  std::vector<std::atomic<bool>> names_;
  std::vector<std::atomic<bool>> protos_;
};

}  // namespace dexlab::compiler
