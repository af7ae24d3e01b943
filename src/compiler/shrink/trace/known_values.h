// What one method's own code tells about the strings and classes that it passes on.
#pragma once

#include "compiler/ir/types.h"
#include "compiler/ir/uses.h"

namespace dexlab::shrink {

/// Stands for any text. No Java name has one.
constexpr char kAnyText = '*';

struct KnownClass {
  /// kNone if it may be any class.
  dex::TypeId type{};
  bool includes_subtypes = false;
};

class KnownValues {
 public:
  explicit KnownValues(ir::Function& function)
      : function_(function), symbols_(function.symbols), types_(function), uses_(function) {}

  /// The texts that a String may have, with kAnyText for each part that is not known.
  std::vector<std::string> texts(ir::ValueId value);
  /// The classes that a Class may stand for.
  std::vector<KnownClass> classes(ir::ValueId value);
  /// Those in an array of classes.
  std::vector<KnownClass> classes_in(ir::ValueId array);
  bool is_empty_array(ir::ValueId array);

  /// The classes whose names have gone into the answers of texts().
  const std::vector<dex::TypeId>& named_classes() const { return named_classes_; }

 private:
  std::vector<ir::ValueId> sources(ir::ValueId value) const;
  bool is_call(const ir::Instruction& value, std::string_view holder, std::string_view name) const;
  std::string text_of(ir::ValueId value);
  std::string text_of_source(ir::ValueId source);
  std::string text_of_builder(ir::ValueId builder, ir::ValueId reader);
  void add_classes(ir::ValueId source, std::vector<KnownClass>& into);

  ir::Function& function_;
  dex::Symbols& symbols_;
  ir::Types types_;
  const ir::Uses uses_;
  std::vector<dex::TypeId> named_classes_;
  /// Bounds the work, and ends the search where a value is made from itself in a loop.
  int depth_ = 0;
};

/// The class that Class.forName finds under this name; for an array, the array. kNone if the name
/// is malformed or only partly known.
dex::TypeId class_named(std::string_view name, dex::Symbols& symbols);

}  // namespace dexlab::shrink
