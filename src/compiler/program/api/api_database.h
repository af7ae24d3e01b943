// Opens an api-versions.xml. Parsing one takes many times as long as compiling a class, so its
// index is kept in the user's cache. The cache only saves time: whatever is wrong with it, the
// index is built again in memory, and is the same.
#pragma once

#include "compiler/program/api/api_index.h"
#include "support/files/input_files.h"

namespace dexlab::program {

class ApiDatabase {
 public:
  /// Opens the file or pipe through `files`. An empty `cache_folder` means no cache.
  ApiDatabase(const std::string& path, InputFiles& files, std::string cache_folder);
  /// For a file in memory. Messages call it `name`.
  ApiDatabase(const std::string& name, Bytes xml, std::string cache_folder);

  const ApiIndex& index() const { return *index_; }

 private:
  uint64_t index_content(const std::string& name, Bytes xml);
  bool open_cached_index(uint64_t source);
  std::string index_path(uint64_t source) const;

  std::string cache_folder_;
  /// One of these two holds the index.
  MappedFile cached_;
  std::vector<uint8_t> built_;
  std::optional<ApiIndex> index_;
};

/// ${XDG_CACHE_HOME:-$HOME/.cache}/dexlab/api-levels; empty if neither is an absolute path.
std::string api_cache_folder();

/// The database that an SDK keeps beside this library. Empty unless it is an android.jar with one.
std::string api_database_beside(std::string_view library);

}  // namespace dexlab::program
