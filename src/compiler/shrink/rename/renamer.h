// Gives the program its new names.
#pragma once

#include "compiler/program/symbol_rewriter.h"
#include "compiler/shrink/rename/names.h"

namespace dexlab::shrink {

/// Only reads, so several threads may share one. The program must not change while it is asked.
class Renamer final : public program::SymbolMap {
 public:
  Renamer(const Trace& trace, const Names& names)
      : trace_(trace), symbols_(trace.symbols), names_(names) {}

  dex::TypeId type(dex::TypeId type) override { return new_class(type); }
  dex::FieldId field(dex::FieldId field) override;
  dex::MethodId method(dex::MethodId method) override;

  dex::TypeId new_class(dex::TypeId type) const;
  /// An item under all its new names.
  Item renamed(Item item) const;

  /// What is written in strings: Kotlin's metadata, and class names under -adaptclassstrings. Call
  /// it before the class's symbols are rewritten. Returns a warning, or nothing.
  std::string rename_in_text(classfile::Class& cls, Arena& arena) const;
  /// The arguments are those of rewrite_symbols().
  void rename_in_code(ir::Function& function, uint64_t& next_call_site, Arena& arena);

 private:
  dex::TypeId new_type(dex::TypeId type) const;
  dex::StringId new_name(dex::FieldId field) const;
  dex::StringId new_name(dex::MethodId method) const;
  bool adapts_strings_of(dex::TypeId original) const;
  dex::StringId adapted(dex::StringId text) const;

  const Trace& trace_;
  dex::Symbols& symbols_;
  const Names& names_;
};

}  // namespace dexlab::shrink
