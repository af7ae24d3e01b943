// ART rejects a whole DEX file for one declaration that breaks the rules of dex_file_verifier.cc.
// These functions mend a declaration that has one sensible meaning, and warn of it.
#pragma once

#include "formats/classfile/read/leniency.h"

namespace dexlab::classfile {

class DeclarationMender {
 public:
  DeclarationMender(Class& cls, const dex::Symbols& symbols, Arena& arena, Leniency leniency)
      : cls_(cls), symbols_(symbols), arena_(arena), leniency_(leniency) {}

  /// The class's flags and interfaces.
  void mend_header();
  void mend(Field& field) const;
  /// Afterwards, a method that is abstract or native has no use for its code.
  void mend(Method& method, bool has_code) const;
  /// The first definition stays, as in D8.
  void drop_repeated_members();
  /// Throws an Error for a member that could not be mended.
  void check() const;

 private:
  std::string_view fault_of(const Method& method) const;

  Class& cls_;
  const dex::Symbols& symbols_;
  Arena& arena_;
  const Leniency leniency_;
};

}  // namespace dexlab::classfile
