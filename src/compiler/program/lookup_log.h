// Records which classes a piece of work looks for, which are those that its result depends on.
//
// ClassPath::find is the only way to another class, and it reports here, so no pass can forget to.
// A cache of facts about classes must be a Memo, which reports again on each use.
#pragma once

#include <vector>

#include "formats/dex/model/symbols.h"

namespace dexlab::program {

/// While it exists, it alone gets the lookups of its thread.
class LookupLog {
 public:
  /// Once the log is gone, `types` has each class once, whether it was found or not.
  explicit LookupLog(std::vector<dex::TypeId>& types);
  LookupLog(const LookupLog&) = delete;
  LookupLog& operator=(const LookupLog&) = delete;
  ~LookupLog();

  static bool is_active();
  static void note(dex::TypeId type);

 private:
  void drop_repeats();

  std::vector<dex::TypeId>& types_;
  LookupLog* outer_;
  size_t distinct_ = 0;
};

}  // namespace dexlab::program
