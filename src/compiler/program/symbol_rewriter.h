// Replaces types, fields and methods in every place where a class holds one.
#pragma once

#include "formats/classfile/class.h"

namespace dexlab::program {

/// Says what each symbol becomes. Every function is asked with the old symbols, and returns its
/// argument where nothing changes.
class SymbolMap {
 public:
  virtual ~SymbolMap() = default;

  /// Is asked only about classes. Arrays follow their elements.
  virtual dex::TypeId type(dex::TypeId type) { return type; }

  /// These are asked about declarations, and about references as they are written, which may name a
  /// subclass of the member's holder. The types in the answer then go through type().
  virtual dex::FieldId field(dex::FieldId field) { return field; }
  virtual dex::MethodId method(dex::MethodId method) { return method; }

  /// An annotation names the methods of its type without their descriptors, so method() cannot be
  /// asked about them.
  virtual dex::StringId element(dex::TypeId /*annotation*/, dex::StringId name) { return name; }

  /// A map that can tell quickly that nothing changes in a symbol may say so, which spares taking
  /// the symbol apart. A type may be an array here.
  virtual bool affects_type(dex::TypeId /*type*/) const { return true; }
  virtual bool affects_field(dex::FieldId /*field*/) const { return true; }
  virtual bool affects_method(dex::MethodId /*method*/) const { return true; }
  virtual bool affects_signature(std::string_view /*signature*/) const { return true; }
};

/// Returns whether anything changed. The class's own lists of fields, methods and instructions are
/// edited in place. Other lists may be shared, so those that change are copied into `arena`.
///
/// Only names change: strings, opcodes and flags stay, and so do any repeats that arise when two
/// symbols become one. `Class::constant_pool` still shows the file.
bool rewrite_symbols(classfile::Class& cls, SymbolMap& map, dex::Symbols& symbols, Arena& arena);

/// The same for one constant, which may stand for any symbol.
dex::Value rewrite_value(dex::Value value, SymbolMap& map, dex::Symbols& symbols, Arena& arena);

}  // namespace dexlab::program
