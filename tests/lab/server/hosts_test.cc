#include "lab/server/hosts.h"

#include <gtest/gtest.h>

#include <vector>

namespace dexlab::server {
namespace {

TEST(Hosts, LoopbackIsOwnAtAnyPort) {
  for (const char* header :
       {"localhost", "LocalHost:80", "127.0.0.1", "127.8.0.1:9000", "[::1]", "[::1]:8370"}) {
    EXPECT_TRUE(is_own_host(header, {})) << header;
  }
}

TEST(Hosts, NamesThatOnlyResembleOwnOnesAreForeign) {
  const std::vector<std::string> own = {"perf.example", ""};
  for (const char* header : {"", ":80", "example.com", "localhost.example", "127.0.0.1.example",
                             "localhost:80@example.com", "localhost:example.com", "192.0.2.1",
                             "[::2]:80", "a.perf.example", "perf.example.com"}) {
    EXPECT_FALSE(is_own_host(header, own)) << header;
  }
}

TEST(Hosts, FurtherNamesCanBeAllowed) {
  const std::vector<std::string> own = {"Perf.Example", "2001:db8::1"};
  EXPECT_TRUE(is_own_host("perf.example:8370", own));
  EXPECT_TRUE(is_own_host("[2001:db8::1]:8370", own));
}

}  // namespace
}  // namespace dexlab::server
