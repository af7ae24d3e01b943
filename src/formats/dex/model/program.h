// The program model: classes ready to be written, whether read from DEX or compiled. It holds
// symbol ids in place of file indices, so a class can go into any output file. Everything is
// borrowed from arenas that last for the compilation.
#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::dex {

/// Deeper annotations and arrays are refused, so that recursion over values is safe.
constexpr int kMaxValueDepth = 256;

/// An encoded_value.
struct Value {
  ValueType type = ValueType::kNull;
  /// Set on the elements of an annotation.
  StringId name = StringId::kNone;
  /// An integer, sign-extended unless a char; IEEE bits; a symbol's id; an annotation's TypeId.
  uint64_t bits = 0;
  /// An array's items, or an annotation's elements in DEX order of their names.
  std::span<const Value> items;

  static Value of(StringId id) { return {.type = ValueType::kString, .bits = raw(id)}; }
  static Value of(TypeId id) { return {.type = ValueType::kType, .bits = raw(id)}; }
  static Value of(ProtoId id) { return {.type = ValueType::kMethodType, .bits = raw(id)}; }
  static Value of(MethodId id) { return {.type = ValueType::kMethod, .bits = raw(id)}; }
  static Value of(int32_t number) {
    return {.type = ValueType::kInt, .bits = static_cast<uint64_t>(number)};
  }
  static Value array(std::span<const Value> items) {
    return {.type = ValueType::kArray, .items = items};
  }
  Value named(StringId element_name) const { return {type, element_name, bits, items}; }
};

struct Annotation {
  TypeId type;
  Visibility visibility;
  /// In DEX order of their names.
  std::span<const Value> elements;
};

/// In DEX order of their types, each type once.
using AnnotationSet = std::span<const Annotation>;

/// A place that holds an index, to be patched as a linker would.
struct Relocation {
  /// In code units for instructions, in bytes for debug info.
  uint32_t position : 28;
  /// Only const-string/jumbo has room for more than 16 bits.
  uint32_t jumbo : 1;
  IndexKind kind : 3;
  uint32_t id;
};

struct DebugInfo {
  /// A whole debug_info_item, with each index as the single byte that means "none". Empty if the
  /// code has no debug info.
  Bytes program;
  /// In order of position.
  std::span<const Relocation> relocations;
};

struct Handler {
  /// kNone catches everything, and comes last.
  TypeId type;
  uint32_t address;

  bool operator==(const Handler&) const = default;
};

struct Try {
  uint32_t start;
  uint32_t end;
  std::span<const Handler> handlers;
};

struct Code {
  uint16_t registers = 0;
  uint16_t ins = 0;
  uint16_t outs = 0;
  /// invoke-super resolves against the calling class, so such code cannot be shared.
  bool has_invoke_super = false;
  /// Whatever is at the relocated positions is meaningless.
  std::span<const uint16_t> instructions;
  /// In order of position.
  std::span<const Relocation> relocations;
  /// In order of address, not overlapping.
  std::span<const Try> tries;
  DebugInfo debug;
};

struct Field {
  FieldId id{};
  uint32_t access = 0;
  uint32_t hidden_api_flags = 0;
  /// A static field's initial value, or null for zero.
  const Value* value = nullptr;
  AnnotationSet annotations;
};

struct Method {
  MethodId id{};
  uint32_t access = 0;
  uint32_t hidden_api_flags = 0;
  const Code* code = nullptr;
  AnnotationSet annotations;
  /// Empty if the method has no such list.
  std::span<const AnnotationSet> parameter_annotations;

  bool is_direct() const { return (access & (kAccStatic | kAccPrivate | kAccConstructor)) != 0; }
};

struct Class {
  TypeId type{};
  TypeId superclass{};
  TypeListId interfaces{};
  StringId source_file{};
  uint32_t access = 0;
  bool has_hidden_api_flags = false;
  AnnotationSet annotations;
  /// In any order: the writer sorts them.
  std::span<const Field> fields;
  std::span<const Method> methods;
  /// The input that defined it, for messages.
  std::string_view origin;
};

}  // namespace dexlab::dex
