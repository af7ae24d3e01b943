// Taking programs apart and putting them together, for benchmarks that need another shape.
#pragma once

#include "lab/bench/process/process.h"

namespace dexlab::bench {

struct ClassFile {
  std::string name;  ///< As in its archive: "a/b/C.class".
  std::filesystem::path path;
};

/// Writes the classes of `archives` that lie in or under one of `packages` (all, if there are none)
/// into `folder`, a file each. Sorted by name.
std::vector<ClassFile> extract_classes(const Words& archives, const Words& packages,
                                       const std::filesystem::path& folder);

/// The shard of a class, as in R8's benchmarks: by the Java hash code of its package's folder.
int shard_of(std::string_view class_name, int shards);

/// Whether one of the archives has that entry. Files of other kinds have none.
bool has_entry(const Words& archives, std::string_view name);

/// Writes the class and DEX files under `folder` into a jar.
void pack_folder(const std::filesystem::path& folder, const std::filesystem::path& jar);

/// The regular files under `path`, sorted; or `path` itself if it is a file.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& path);

}  // namespace dexlab::bench
