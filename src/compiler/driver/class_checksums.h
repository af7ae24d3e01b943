// D8's class checksums, by which Android Studio tells which classes of an app have changed. Each
// DEX file has those of its classes in one string, as in ~~~{"La/B;":"3fa9c0de"}.
#pragma once

#include "compiler/driver/compilation.h"
#include "formats/dex/read/linked_file.h"

namespace dexlab::compiler {

/// Those of one input.
class ClassChecksums {
 public:
  ClassChecksums() = default;
  explicit ClassChecksums(const dex::LinkedFile& file);

  std::optional<int64_t> find(std::string_view descriptor) const;

 private:
  using Entry = std::pair<std::string_view, int64_t>;

  bool try_to_parse(std::string_view members);

  /// Sorted.
  std::vector<Entry> entries_;
};

int64_t checksum_of_class_file(Bytes bytes);

/// Whether the output gets checksums: the options ask for them, or it is a debug merge of inputs
/// that all have them. Throws an Error if they are asked for and a DEX input lacks them.
bool can_have_checksums(const Compilation& compilation);

/// The string for a file of these classes; kNone if the output has no checksums.
dex::StringId checksums_string(Compilation& compilation,
                               std::span<const dex::CollectedClass> classes);

}  // namespace dexlab::compiler
