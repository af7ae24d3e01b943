// The names that reports give classes and methods: as in Java, and as they were before shrinking.
#pragma once

#include <string>
#include <vector>

#include "formats/mapping/mapping.h"
#include "lab/size/items/attribution.h"

namespace dexlab::size {

/// A method of the source that a method of the output holds.
struct MethodOrigin {
  std::string name;    ///< "f(int, java.lang.String)"
  std::string holder;  ///< Its class, if R8 moved it here from another.
  int64_t extent = 1;  ///< Its weight, where R8 merged several methods into one.
};

/// For one thread at a time.
class Names {
 public:
  /// `mapping` may be null.
  explicit Names(const Mapping* mapping) : mapping_(mapping) {}

  /// "a.b.C$D"
  std::string class_name(const ClassShare& owner) const;
  /// Whether a compiler made the class.
  bool is_synthetic(const ClassShare& owner) const;
  /// For each of the class's methods, in order, at least one origin.
  std::vector<std::vector<MethodOrigin>> method_origins(const ClassShare& owner);
  /// Whether some of the class's methods may be another's.
  bool has_moved_methods(const ClassShare& owner) const;

 private:
  const ClassMapping* mapping_of(const ClassShare& owner) const;
  const std::string& type_name(const dex::DexFile& file, uint32_t type_index);
  void append_parameters(std::string& text, const dex::DexFile& file,
                         const dex::ProtoIdItem& proto);
  void restore(const ClassShare& owner, const ClassMapping& mapped,
               std::vector<std::vector<MethodOrigin>>& origins);

  const Mapping* mapping_;
  const dex::DexFile* cached_file_ = nullptr;
  std::vector<std::string> cached_types_;
};

/// The source class that a compiler-made class most likely came from, going by its name alone:
/// "a.B" for "a.B$$ExternalSyntheticLambda0", "a.B$-CC", "a.B-IA" or "a.B$1". Empty if none.
std::string origin_by_name(std::string_view synthetic_class);

}  // namespace dexlab::size
