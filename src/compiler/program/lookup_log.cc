#include "compiler/program/lookup_log.h"

#include <algorithm>
#include <utility>

namespace dexlab::program {
namespace {

thread_local LookupLog* active_log = nullptr;

}  // namespace

LookupLog::LookupLog(std::vector<dex::TypeId>& types)
    : types_(types), outer_(std::exchange(active_log, this)) {}

LookupLog::~LookupLog() {
  drop_repeats();
  active_log = outer_;
}

bool LookupLog::is_active() { return active_log != nullptr; }

void LookupLog::note(dex::TypeId type) {
  if (active_log == nullptr) return;
  active_log->types_.push_back(type);
  if (active_log->types_.size() > 64 + (2 * active_log->distinct_)) active_log->drop_repeats();
}

void LookupLog::drop_repeats() {
  std::ranges::sort(types_);
  types_.erase(std::ranges::unique(types_).begin(), types_.end());
  distinct_ = types_.size();
}

}  // namespace dexlab::program
