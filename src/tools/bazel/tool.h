// Stand-ins for the two dexing tools of rules_android. Each runs once, or as a persistent worker.
#pragma once

#include <string_view>

namespace dexlab::bazel {

class Action;

struct Tool {
  std::string_view name;
  std::string_view usage;
  /// Throws an Error, and then has written nothing.
  void (*run)(Action& action);
};

/// In place of CompatDexBuilder: a jar becomes an archive with a DEX file for each class file.
extern const Tool kDexBuilder;
/// In place of DexFileMerger: such archives become classes.dex, classes2.dex and so on.
extern const Tool kDexMerger;

/// All of main().
int run_main(const Tool& tool, int argc, char** argv);

}  // namespace dexlab::bazel
