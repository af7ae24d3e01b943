// Lets an export keep the files of the last one whose sources have not changed.
//
// A file's stamp is a digest of what it is made from, which costs far less to find than the file.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

#include "lab/history/digests.h"
#include "lab/server/catalog.h"

namespace dexlab::server {

inline constexpr std::string_view kStampsPath = "data/stamps.json";

class Stamper {
 public:
  /// `settings` is whatever besides the history decides the files' content.
  Stamper(const history::Store& store, const Catalog& catalog, std::string_view settings);

  /// Of a file that depends on all of the history.
  uint64_t whole() const { return whole_; }
  /// Of the commits or values of some slots.
  uint64_t page(std::span<const history::Slot> slots) const;
  /// Of a slot's results, whose verdicts depend on every commit before it.
  uint64_t results(const history::Slot& slot) const;
  uint64_t breakdown(int64_t id) const;

 private:
  uint64_t with_settings(uint64_t digest) const;

  std::string settings_;
  history::Digests digests_;
  /// By position: of all up to there.
  std::map<int64_t, uint64_t> so_far_;
  uint64_t whole_ = 0;
};

/// The stamps of the files in a site's folder. Threads may share it.
class StampList {
 public:
  /// Takes the last export's list out of the folder, since it is wrong once a file is replaced.
  explicit StampList(std::filesystem::path folder);

  /// Whether the file is there, whole, and was made from the same sources. It is then listed.
  bool keep(const std::string& path, uint64_t stamp);
  /// Lists a file that has just been written.
  void add(const std::string& path, uint64_t stamp);
  void write() const;

 private:
  uint64_t entry_for(const std::string& path, uint64_t stamp) const;

  std::filesystem::path folder_;
  std::set<uint64_t> earlier_;
  std::mutex mutex_;
  std::set<uint64_t> current_;
};

}  // namespace dexlab::server
