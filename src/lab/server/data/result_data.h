// What was measured at one commit. Each result carries the verdict against its own baseline.
#pragma once

#include <memory>

#include "lab/server/data/baselines.h"

namespace dexlab::server {

/// Slots may be read in any order, but those of the main line are quickest one after another.
class ResultFiles {
 public:
  explicit ResultFiles(const Source& source) : source_(source) {}

  Json read(const history::Slot& slot);

 private:
  /// The latest slot of the main line that was read.
  struct Previous {
    SlotResults results;
    std::unique_ptr<Baselines> baselines;
  };

  Source source_;
  Previous previous_;
};

}  // namespace dexlab::server
