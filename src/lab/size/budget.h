// How much a build, or a part of it, may grow.
#pragma once

#include <string>

#include "lab/size/profile.h"

namespace dexlab::size {

struct Verdict {
  /// The budget as it was written.
  std::string budget;
  /// A package or class; empty for all the DEX bytes.
  std::string scope;
  int64_t growth = 0;
  int64_t allowed = 0;

  bool is_exceeded() const { return growth > allowed; }
};

class Budget {
 public:
  /// "[SCOPE=]LIMIT": "2048", "10KiB", "0.5%", "com.example=4kB". Throws an Error on other text.
  explicit Budget(std::string_view text);

  /// Throws an Error if the scope is in neither build, as such a budget could never fail.
  Verdict judge(const Profile& before, const Profile& after) const;

 private:
  int64_t bytes_in_scope(const Profile& profile) const;

  std::string text_;
  std::string scope_;
  double amount_ = 0;  // Bytes, or percent of the old size.
  bool is_percent_ = false;
};

}  // namespace dexlab::size
