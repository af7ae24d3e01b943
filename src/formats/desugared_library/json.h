// A JSON text as a tree, whose accessors refuse a value of the wrong kind by naming its place.
#pragma once

#include <span>
#include <string>

#include "support/arena.h"

namespace dexlab::desugared_library {

class JsonFile;

class Json {
 public:
  enum class Kind : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

  bool is(Kind kind) const { return kind_ == kind; }
  /// Its own key in an object, or else that of the nearest value around it that has one.
  std::string_view key() const { return key_; }

  std::string_view text() const;
  /// Google's files have some numbers in quotes, so those count too.
  int number() const;
  bool boolean() const;
  std::span<const Json> elements() const;
  std::span<const Json> elements(size_t count) const;
  std::span<const Json> members() const;

  /// Null if the object lacks the key.
  const Json* find(std::string_view key) const;
  const Json& operator[](std::string_view key) const;

  void expect(Kind kind) const;
  [[noreturn]] void refuse(std::string_view message) const;

 private:
  friend class JsonFile;

  const JsonFile* file_ = nullptr;
  Kind kind_ = Kind::kNull;
  size_t offset_ = 0;
  std::string_view key_;
  std::string_view text_;
  const Json* items_ = nullptr;
  size_t count_ = 0;
};

class JsonFile {
 public:
  /// Borrows both arguments.
  JsonFile(std::string_view text, std::string_view origin);
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;

  const Json& root() const { return root_; }
  [[noreturn]] void refuse(size_t offset, std::string_view message) const;

 private:
  class Builder;

  std::string_view text_;
  std::string_view origin_;
  /// A copy of the text, in which the strings are decoded in place.
  std::string decoded_;
  Arena arena_;
  Json root_;
};

}  // namespace dexlab::desugared_library
