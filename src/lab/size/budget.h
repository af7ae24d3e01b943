// How much a build, or a part of it, may grow.
#pragma once

#include <optional>
#include <string>

#include "lab/size/profile.h"

namespace dexlab::size {

struct Growth {
  int64_t growth = 0;
  int64_t allowed = 0;

  bool is_exceeded() const { return growth > allowed; }
};

struct Verdict {
  /// The budget as it was written.
  std::string budget;
  /// Empty for all the code.
  std::string scope;
  int64_t growth = 0;
  int64_t allowed = 0;
  /// A budget without a scope also holds for the stored bytes of the whole app, if there is one.
  std::optional<Growth> app;

  bool is_exceeded() const { return growth > allowed || (app && app->is_exceeded()); }
};

class Budget {
 public:
  /// "[SCOPE=]LIMIT": "2048", "0.5%", "com.example=4kB", "entry:assets/=1MB", "total:download=1%".
  /// Throws an Error on other text.
  explicit Budget(std::string_view text);

  /// Whether the profiles need their `app`, and with which level.
  bool is_for_app() const { return level_ || measure_; }
  std::optional<AppLevel> level() const { return level_; }

  /// Throws an Error if the scope is in neither build, as such a budget could never fail. `measure`
  /// replaces the usual one of the scope's level.
  Verdict judge(const Profile& before, const Profile& after,
                std::optional<Measure> measure = {}) const;

 private:
  void read_scope();
  /// Empty if the build has nothing in the scope.
  std::optional<int64_t> bytes_in_scope(const Profile& profile,
                                        std::optional<Measure> measure) const;
  int64_t allowed_for(int64_t old_bytes) const;

  std::string text_;
  std::string scope_;
  /// The scope is rows of a level, one measure of the whole app, a package or class, or all code.
  std::optional<AppLevel> level_;
  std::optional<Measure> measure_;
  std::string pattern_;
  double amount_ = 0;  // Bytes, or percent of the old size.
  bool is_percent_ = false;
};

}  // namespace dexlab::size
