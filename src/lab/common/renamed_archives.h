// Entries of several archives are named like "app-1.0.apk!classes.dex". An archive's name often has
// the version in it, and a new name must not make all of its entries look new.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace dexlab {

using EntryBytes = std::map<std::string, int64_t>;

class ArchiveRenames {
 public:
  ArchiveRenames() = default;
  /// Pairs the archives that only one side has: those whose names differ only in numbers, and those
  /// with mostly the same entries. A lone archive, whose entries go without its name, takes part.
  ArchiveRenames(const EntryBytes& before, const EntryBytes& after);

  /// What the new side would call an entry or folder of the old.
  std::string new_name(const std::string& old_name) const;

 private:
  std::map<std::string, std::string> new_prefixes_;
};

}  // namespace dexlab
