// Writes what a mapping says about one class of a shrunk program.
#pragma once

#include "compiler/driver/reports/mapping_output.h"
#include "compiler/shrink/outcome.h"
#include "formats/mapping/lines.h"

namespace dexlab::compiler {

/// A place in the source.
struct Frame {
  dex::MethodId method;
  /// Several lines stand for as many of the output, one for one. Only a chain's first has several.
  LineRange lines;
};

/// Reusable: finish() leaves it empty.
class ClassText {
 public:
  explicit ClassText(const dex::Symbols& symbols) : symbols_(symbols) {}

  /// Writes the class's own lines and those of its fields.
  void begin(const shrink::ClassOrigin& origin);
  /// For a class that is gone, though code of it is not. `number` tells such classes apart.
  void begin_removed(dex::TypeId original, dex::StringId source_file, size_t number);

  /// A method that has no lines.
  void add_method(const shrink::MethodOrigin& method, bool is_synthesized);
  /// Lines of the output's method. `chain` begins with the innermost code that was inlined, and
  /// ends with the method itself. The ranges of one method must be added in a row.
  void add_range(const shrink::MethodOrigin& method, bool is_synthesized, LineRange lines,
                 std::span<const Frame> chain);

  MappedClass finish(Arena& arena);

 private:
  void append_name(std::string& text, dex::StringId name) const;
  void append_type(std::string& text, dex::TypeId type) const;
  void append_number(uint32_t number);
  void append_signature(dex::MethodId id);
  void append_new_name(dex::StringId name);
  void add_class_line(dex::TypeId original, dex::StringId source_file);
  void add_field(const shrink::FieldOrigin& field);
  void add_residual_signature(std::string_view descriptor);
  void describe(const shrink::MethodOrigin& method, bool is_synthesized);

  const dex::Symbols& symbols_;
  dex::TypeId holder_{};
  std::string name_;
  std::string text_;
  /// The last signature that was written, which the next range is likely to repeat.
  dex::MethodId signature_id_{};
  std::string signature_;
  dex::MethodId described_{};
};

/// The method by which a mapping names the output's.
inline dex::MethodId source_of(const shrink::MethodOrigin& method) {
  return method.original == dex::MethodId::kNone ? method.desugared : method.original;
}

}  // namespace dexlab::compiler
