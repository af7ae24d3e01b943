#include "compiler/driver/mapping/output_types.h"

#include "compiler/shrink/outcome.h"

namespace dexlab::compiler {

OutputTypes::OutputTypes(const Compilation& compilation) {
  if (!compilation.shrunk) return;
  for (const ClassFile& file : compilation.class_files) types_[file.type] = dex::TypeId::kNone;
  for (const shrink::ClassOrigin& origin : compilation.shrunk->classes) {
    types_.try_emplace(origin.type, dex::TypeId::kNone);
    types_[origin.original] = origin.type;
  }
}

dex::TypeId OutputTypes::of(dex::TypeId original) const {
  const auto found = types_.find(original);
  return found == types_.end() ? original : found->second;
}

}  // namespace dexlab::compiler
