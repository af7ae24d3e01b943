#include "lab/history/store/local_folder.h"

#include "support/error.h"
#include "support/files/files.h"
#include "support/hash.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

std::string read_if_present(const fs::path& file) {
  std::error_code unreachable;
  return fs::exists(file, unreachable) ? read_file(file) : "";
}

}  // namespace

LocalFolder::LocalFolder(const fs::path& history)
    : folder_(history.parent_path() / fmt::format(".{}.local", history.filename().string())) {}

fs::path LocalFolder::message_file(std::string_view run_uid, std::string_view benchmark) const {
  // Both names can come from an imported file, so neither may become part of a path.
  return folder_ / fmt::format("{:016x}-{:016x}.txt", hash_text(run_uid), hash_text(benchmark));
}

void LocalFolder::write(const fs::path& file, std::string_view text) const {
  keep_out_of_git(folder_);
  write_file(file, text);
}

void LocalFolder::write_message(std::string_view run_uid, std::string_view benchmark,
                                std::string_view text) const {
  write(message_file(run_uid, benchmark), text);
}

std::string LocalFolder::read_message(std::string_view run_uid, std::string_view benchmark) const {
  return read_if_present(message_file(run_uid, benchmark));
}

void LocalFolder::remove_message(std::string_view run_uid, std::string_view benchmark) const {
  fs::remove(message_file(run_uid, benchmark));
}

void LocalFolder::add_hosts(std::string_view lines) const {
  const fs::path file = folder_ / "hosts.tsv";
  write(file, read_if_present(file).append(lines));
}

void keep_out_of_git(const fs::path& folder) {
  if (const fs::path file = folder / ".gitignore"; !fs::exists(file)) write_file(file, "*\n");
}

}  // namespace dexlab::history
