#include <dexlab/timing.h>

#include <cassert>

#include "recorder.h"

namespace dexlab::timing {

const char* Cancelled::what() const noexcept { return "cancelled"; }

void Timing::throw_cancelled() { throw Cancelled(); }

void Timing::start(std::string_view title, const Options& options) {
  assert((!recording_ || recorder_->depth() == 1) && "start() inside an open phase");
  discard();
  recorder_ = new Recorder(options, {});
  recorder_->open_root(title);
  recording_ = true;
}

void Timing::discard() {
  delete recorder_;
  recorder_ = nullptr;
  recording_ = false;
}

std::size_t Timing::open(std::string_view title, bool guarded) {
  recorder_->open(title, guarded);
  return recorder_->depth() - 1;
}

void Timing::close() {
  assert(!recorder_->innermost_is_guarded() && "end() without begin()");
  if (!recorder_->innermost_is_guarded()) recorder_->close_to(recorder_->depth() - 1);
}

void Timing::close_guarded(std::size_t depth) {
  // An exception may rightly skip the end() of a phase inside.
  assert((recorder_->depth() <= depth + 1 || std::uncaught_exceptions() > 0) &&
         "begin() without end()");
  recorder_->close_to(depth);
}

void Timing::end_all() {
  if (recording_) recorder_->close_to(1);
}

Node Timing::finish() {
  if (recorder_ == nullptr) return {};
  assert(recorder_->depth() <= 1 && "finish() inside an open phase");
  recorder_->close_to(0);
  recording_ = false;
  return recorder_->root();
}

std::string Timing::report(const Thresholds& thresholds) {
  return recorder_ == nullptr ? std::string() : to_text(finish(), thresholds);
}

std::string Timing::trace_json() {
  if (recorder_ == nullptr) return to_trace_json({});
  finish();
  return to_trace_json(recorder_->trace());
}

}  // namespace dexlab::timing
