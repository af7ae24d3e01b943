// R8 and ProGuard mapping files, as far as they name classes and members.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace dexlab {

/// A method of the output, in its original terms. Types are written as in Java.
struct MethodMapping {
  std::string_view new_name;
  /// Qualified with its class if the method was moved here from another.
  std::string_view name;
  /// Separated by commas, without spaces.
  std::string_view parameters;
  std::string_view return_type;
  /// The descriptor in the output, when that does not follow from renaming the types.
  std::string_view residual_signature;
  /// How many lines or instructions of the output are this method's, and at least 1.
  int64_t extent = 1;
};

struct FieldMapping {
  std::string_view new_name;
  /// Qualified with its class if the field was moved here from another.
  std::string_view name;
  std::string_view type;
};

struct ClassMapping {
  std::string_view name;
  std::string_view new_name;
  bool is_synthesized = false;
  std::vector<FieldMapping> fields;
  /// Without the methods that were only inlined. One may be listed more than once.
  std::vector<MethodMapping> methods;
};

/// The new names of classes that are gone, and are listed only for the sake of their source files.
constexpr std::string_view kRemovedClassPrefix = "R8$$REMOVED$$CLASS$$";

class Mapping {
 public:
  /// `origin` names the text in messages. Throws an Error that names a line it cannot read.
  Mapping(std::string text, std::string origin);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  const std::string& origin() const { return origin_; }
  /// R8's pg_map_id; several if mappings were joined.
  const std::vector<std::string_view>& ids() const { return ids_; }
  /// Nothing if it has no pg_map_hash.
  std::optional<bool> matches_its_hash() const;
  bool empty() const { return classes_.empty(); }

  /// Those of the output, in the order of the file.
  const std::vector<const ClassMapping*>& classes() const { return order_; }
  /// By the dotted name in the output. Null if the class is not listed.
  const ClassMapping* find(std::string_view new_name) const;

 private:
  class Parser;

  std::string text_;
  std::string origin_;
  std::vector<std::string_view> ids_;
  std::unordered_map<std::string_view, ClassMapping> classes_;
  std::vector<const ClassMapping*> order_;
};

}  // namespace dexlab
