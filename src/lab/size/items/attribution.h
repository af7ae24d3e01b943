// Gives every DEX byte to a class, or to one kind of overhead. docs/size.md has the rule.
#pragma once

#include <vector>

#include "lab/size/build.h"
#include "lab/size/row.h"

namespace dexlab::size {

struct Share {
  int64_t exclusive = 0;
  int64_t shared = 0;
};

struct MethodShare {
  uint32_t method_index;
  Share share;
};

struct ClassShare {
  const dex::DexFile* section;
  const dex::ClassDefItem* definition;
  /// Of the whole class, its methods included.
  Share share;
  std::vector<MethodShare> methods;
};

/// Borrows from the build. The classes and the overhead sum to Build::dex_bytes().
struct Attribution {
  std::vector<ClassShare> classes;
  std::vector<Row> overhead;
  int64_t instruction_units = 0;
  int64_t composable_units = 0;
};

Attribution attribute(const Build& build);

}  // namespace dexlab::size
