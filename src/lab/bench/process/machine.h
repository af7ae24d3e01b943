#pragma once

#include <string>

namespace dexlab::bench {

struct Machine {
  /// Results with one name form one series. It is DEXLAB_MACHINE or else the hardware, such as
  /// "AMD EPYC 7B13, 2 cores": a host name would differ in every CI job.
  std::string name;
  std::string details;  ///< Histories get published, so this does not name the host either.
};

Machine this_machine();

}  // namespace dexlab::bench
