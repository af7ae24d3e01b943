// Finds what rules match, among the classes as their class files define them. What a match means
// is for the caller. The order of the results does not depend on the number of threads.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compiler/shrink/item.h"
#include "support/crew.h"
#include "support/function_ref.h"

namespace dexlab::keep_rules {
struct Configuration;
}
namespace dexlab::program {
class Hierarchy;
}

namespace dexlab::shrink {

/// The class itself is among a rule's matches, except for -keepclassmembers, and for -checkdiscard
/// of only some of its members. A -keep rule matches only items of the program, and never a class
/// initialiser; -identifiernamestring and -assume... match the library's too.
struct Match {
  bool operator==(const Match&) const = default;

  /// A position in the configuration's rules.
  uint32_t rule = 0;
  Item item;
  /// The class that the rule matched: the item itself, its holder, or a subclass that inherits it.
  dex::TypeId matched_class{};
  /// For -if: the live class and members that fulfilled it.
  std::vector<Item> condition;
};

/// For one thread at a time. It borrows all that it is given.
class RuleMatcher {
 public:
  /// `program` is sorted by descriptor. The classes of `class_path` fulfil -if rules as if they
  /// were live, and wildcards find them for the rules that reach beyond the program.
  RuleMatcher(const keep_rules::Configuration& configuration, std::span<const dex::TypeId> program,
              const program::Hierarchy& hierarchy, dex::Symbols& symbols, const Crew& crew,
              std::span<const dex::TypeId> class_path = {});
  ~RuleMatcher();

  /// The matches of every rule without -if, in the order of the rules.
  std::vector<Match> match_unconditional();

  /// The matches of -if rules that no earlier call gave. `changed` are the program's classes that
  /// became live, or gained a live member, since the last call. `is_live` is asked about classes
  /// and declared members of the program, from several threads.
  std::vector<Match> match_conditional(std::span<const dex::TypeId> changed,
                                       FunctionRef<bool(Item)> is_live);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dexlab::shrink
