// What is known of a value wherever the program has it.
#pragma once

#include "formats/dex/model/symbols.h"

namespace dexlab::shrink {

struct Value {
  /// kNumber includes null, as 0.
  enum class Kind : uint8_t { kNothing, kNumber, kString, kObject, kAnything };

  static Value number(int64_t bits) { return {.kind = Kind::kNumber, .bits = bits}; }
  static Value string(dex::StringId text) { return {.kind = Kind::kString, .bits = raw(text)}; }
  /// Not null, and of exactly this class unless that is kNone.
  static Value object(dex::TypeId exact = {}) {
    return {.kind = Kind::kObject, .bits = raw(exact)};
  }
  static Value anything() { return {Kind::kAnything}; }

  bool is_nothing() const { return kind == Kind::kNothing; }
  bool is_constant() const { return kind == Kind::kNumber || kind == Kind::kString; }
  bool is_zero() const { return kind == Kind::kNumber && bits == 0; }
  bool is_object() const { return kind == Kind::kString || kind == Kind::kObject; }
  dex::TypeId exact_class() const {
    return static_cast<dex::TypeId>(kind == Kind::kObject ? bits : 0);
  }

  Value join(const Value& other) const {
    if (is_nothing() || *this == other) return other;
    if (other.is_nothing()) return *this;
    if (!is_object() || !other.is_object()) return anything();
    return exact_class() == other.exact_class() ? object(exact_class()) : object();
  }

  /// What is left of it where it is known not to be null.
  Value unless_null() const {
    if (is_zero()) return {};
    return kind == Kind::kAnything ? object() : *this;
  }

  Value without_identity() const { return {.kind = kind, .bits = bits}; }

  bool operator==(const Value&) const = default;

  Kind kind = Kind::kNothing;
  /// If set, it is the one object that a class initialiser made for this field. That means
  /// something only among the values of one step.
  dex::FieldId singleton{};
  int64_t bits = 0;
};

}  // namespace dexlab::shrink
