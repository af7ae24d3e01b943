// Where tests find the project's files, and a scratch folder for their own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace dexlab::testing {

std::filesystem::path source_path(std::string_view relative);

/// A built executable, such as "dexlab-d8".
std::filesystem::path program_path(std::string_view name);

/// A file under ../shared/data, which is kept outside the repository and may be absent.
std::filesystem::path shared_data(std::string_view relative);

#define SKIP_WITHOUT_SHARED_DATA()                                  \
  if (!std::filesystem::exists(::dexlab::testing::shared_data(""))) \
  GTEST_SKIP() << "../shared/data is absent"

/// A new empty folder, removed with its contents on destruction.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view relative) const { return path_ / relative; }

  /// Writes a file, creating its parent folders, and returns its path.
  std::filesystem::path write(std::string_view relative, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace dexlab::testing
