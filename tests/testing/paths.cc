#include "testing/paths.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace dexlab::testing {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(DEXLAB_SOURCE_DIR) / relative; }

fs::path program_path(std::string_view name) { return fs::path(DEXLAB_BIN_DIR) / name; }

fs::path shared_data(std::string_view relative) { return source_path("../shared/data") / relative; }

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "dexlab-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::write(std::string_view relative, std::string_view content) const {
  fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace dexlab::testing
