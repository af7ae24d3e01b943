// Ctrl-C as an exception, so that programs are ended and scratch folders removed on the way out.
#pragma once

#include <array>
#include <csignal>
#include <exception>

namespace dexlab::bench {

class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}
  int signal() const { return signal_; }
  const char* what() const noexcept override { return "interrupted"; }

 private:
  int signal_;
};

/// While one exists, SIGINT, SIGTERM and SIGHUP only make check_interrupt() throw.
class InterruptScope {
 public:
  InterruptScope();
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

 private:
  std::array<struct sigaction, 3> previous_{};
};

void check_interrupt();

}  // namespace dexlab::bench
