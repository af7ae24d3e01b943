// The JVM allows names that DEX does not, and ART rejects a whole file for one of them.
#pragma once

#include "compiler/program/shared_id_table.h"
#include "formats/dex/model/references.h"

namespace dexlab::compiler {

/// May be used from several threads.
class NameChecker {
 public:
  NameChecker(const dex::Symbols& symbols, int min_api);

  /// Throws an Error that names the class and the name.
  void check(const dex::CollectedClass& collected);
  /// The same question, without the reason.
  bool accepts(const dex::CollectedClass& collected);

 private:
  /// A string is taken for the name of a member.
  void check(dex::IndexKind kind, uint32_t id);
  void check_new(dex::IndexKind kind, uint32_t id);
  void check_type(dex::TypeId type) const;
  void check_name(std::string_view name, bool is_valid) const;

  const dex::Symbols& symbols_;
  const bool allows_spaces_;
  /// By id: what was found valid, as a bit for each kind. Two threads may each lose the other's
  /// bit, which only repeats a check.
  program::SharedIdTable<uint32_t, uint8_t> valid_;
};

}  // namespace dexlab::compiler
