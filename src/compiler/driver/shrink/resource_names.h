// Carries the renaming of classes into the names and the text of resources. All is UTF-8.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Whether the byte can be part of a Java identifier. All beyond ASCII are taken to be.
bool is_identifier_part(char byte);

class ResourceNames {
 public:
  /// After shrinking.
  explicit ResourceNames(const Compilation& compilation);

  /// The output's name for "a.b.C" or "a/b/C", with dots, or nothing if the class was removed. Any
  /// name that the program never had stays as it is.
  std::optional<std::string> class_named(std::string_view name) const;

  /// Renames the longest class or package that a path such as "a/b/C_de.properties" begins with.
  std::string adapt_path(std::string_view path) const;

  /// Renames each class that stands as a whole word, "a.b.C". Nothing if there is none, or if the
  /// content is not text.
  std::optional<std::string> adapt_text(std::string_view text) const;

 private:
  /// For a class file's name, "a/b/C": its descriptor in the output, or empty if it has none.
  std::string_view descriptor_of(std::string_view internal_name) const;

  /// The keys are as class files have them, and borrow from the symbols. A class that was removed
  /// has an empty descriptor.
  std::unordered_map<std::string_view, std::string_view> descriptors_;
  /// From "a/b/" to "c/", or to "" for the unnamed package.
  std::unordered_map<std::string_view, std::string_view> packages_;
};

}  // namespace dexlab::compiler
