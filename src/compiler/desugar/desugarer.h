// Rewrites a class so that it uses only what the oldest supported Android release has.
//
// Each class is rewritten on its own, and sees the others as their inputs define them. So a class
// compiled alone comes out as in a batch, and scheduling never reaches the result.
#pragma once

#include <memory>

#include "compiler/desugar/options.h"
#include "compiler/program/class_path.h"

namespace dexlab::desugar {

/// The classes that desugared code needs and that no device, or no old one, has.
constexpr std::string_view kRecordTag = "Lcom/android/tools/r8/RecordTag;";
constexpr std::string_view kMatchException = "Ljava/lang/MatchException;";

/// Ends the warning about each backport that a platform build does without.
constexpr std::string_view kIgnoredBackport = "--android-platform-build leaves it as it is";

enum class Ownership : uint8_t {
  /// Made for one input class, and written beside it by --file-per-class-file.
  kOwned,
  /// Any input class may make it, and equal names mean equal content: keep one. Intermediate
  /// builds have none.
  kShared,
  /// As kShared, but intermediate builds write it to --globals-output.
  kGlobal,
};

/// A class that desugaring made. It needs no further desugaring.
struct Helper {
  classfile::Class* cls;
  Ownership ownership;
};

/// A class that desugaring had to look at and did not find.
struct MissingClass {
  dex::TypeId type;
  /// Completes "It is needed for ...": "desugaring default and static interface methods".
  std::string_view purpose;
};

/// In the arena that was passed in; the lists are in a stable order and free of repeats.
struct Result {
  std::span<const Helper> helpers;
  std::span<const MissingClass> missing_classes;
  /// Other warnings, each one line that names its input.
  std::span<const std::string_view> warnings;
};

class Desugarer {
 public:
  /// Cheap: tables are made when a class first needs them. Borrows the first two arguments.
  Desugarer(dex::Symbols& symbols, const classfile::ClassPath& class_path, Options options);
  ~Desugarer();

  /// Edits `cls`, which lives in `arena`, was read with its code and has no jsr or ret. May be
  /// called from several threads. Throws an Error that names the class and the method for input
  /// that it cannot rewrite.
  Result desugar(classfile::Class& cls, Arena& arena) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Gives the library the members that the configuration counts on. Call it before any search.
void amend_library(const desugared_library::Configuration& configuration, dex::Symbols& symbols,
                   classfile::ClassPath& class_path);
/// A warning if the library is older than the configuration asks for; otherwise empty.
std::string check_library_level(const desugared_library::Configuration& configuration,
                                dex::Symbols& symbols, const classfile::ClassPath& class_path);

/// Whether this is a shared or global helper, which several DEX inputs may define alike.
bool is_shared_helper(std::string_view descriptor);

/// If `method` is an instance bridge for nest mates, the static bridge that it stands in for;
/// otherwise kNone. Both take the same arguments, but the static one waits for class
/// initialisation.
dex::MethodId static_nest_bridge_of(dex::Symbols& symbols, const dex::Method& method);

}  // namespace dexlab::desugar
