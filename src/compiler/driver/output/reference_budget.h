// Counts the references of a file as classes are added to it, against the limits of DEX and ART.
#pragma once

#include <optional>
#include <string>

#include "formats/dex/model/references.h"

namespace dexlab::compiler {

class ReferenceBudget {
 public:
  ReferenceBudget(const dex::Symbols& symbols, int min_api);

  void add(const dex::CollectedClass& collected);
  /// Counts only the prototypes, fields and methods that the class names itself. That takes a
  /// fraction of the time, and those nearly always reach their limits first.
  void add_members(const dex::CollectedClass& collected);
  void clear();

  bool is_exceeded() const;
  /// After add_members(): whether add() is sure to have been within the limits too.
  bool is_sure_to_fit() const;
  /// Starts afresh with these classes, and says whether they fit.
  bool fits(std::span<const dex::CollectedClass> classes);
  /// The same, but refuses them if they overflow.
  void require_fit(std::span<const dex::CollectedClass> classes, std::string_view what,
                   std::string_view advice = "");

 private:
  struct Limit {
    dex::IndexKind kind;
    std::string_view name;
    uint32_t most;
  };

  size_t count_of(dex::IndexKind kind) const { return set_->members(kind).size(); }
  size_t limit_of(dex::IndexKind kind) const;

  const size_t most_types_;
  const size_t most_protos_;
  std::array<Limit, 6> limits_;
  /// Empty if all the symbols that there are would fit, so that nothing needs counting.
  std::optional<dex::SymbolSet> set_;
};

}  // namespace dexlab::compiler
