#include "lab/history/units.h"

#include <gmock/gmock.h>

#include "lab/history/dates.h"

namespace dexlab::history {
namespace {

TEST(Units, AreBroughtToOne) {
  const std::vector<std::tuple<std::string, double, std::string, double, Better>> cases = {
      {"us", 1.1, "ns", 1100, Better::kLower},
      {"µs/op", 2, "ns", 2000, Better::kLower},
      {"ns/iter", 2, "ns", 2, Better::kLower},
      {" Seconds ", 0.3, "ns", 3e8, Better::kLower},
      {"KiB", 2, "bytes", 2048, Better::kLower},
      {"Megabytes", 100, "bytes", 1e8, Better::kLower},
      {"B/op", 24, "bytes", 24, Better::kLower},
      {"ops/ms", 3, "ops/s", 3000, Better::kHigher},
      {"ops/min", 120, "ops/s", 2, Better::kHigher},
      {"iter/sec", 5, "ops/s", 5, Better::kHigher},
      {"MB/s", 2, "bytes/s", 2e6, Better::kHigher},
      {"requests/s", 2, "requests/s", 2, Better::kHigher},
      {"allocs/op", 2, "allocs/op", 2, Better::kLower},
      {"Percent", 50, "Percent", 50, Better::kLower}};
  for (const auto& [written, value, name, converted, better] : cases) {
    const Unit unit = parse_unit(written);
    EXPECT_EQ(std::tuple(unit.name, unit.convert(value), unit.better),
              std::tie(name, converted, better))
        << written;
  }
}

TEST(Dates, UsualFormsAreReadAndAmbiguousOnesRefused) {
  for (const char* text : {"2024-06-06T11:07:44Z", "2024-06-06 11:07:44",
                           "2024-06-06T13:07:44.250+02:00", "2024/06/06 06:07:44 -0500",
                           "Thu Jun 06 13:07:44 2024 +0200", "1717672064", "1717672064999"}) {
    EXPECT_EQ(parse_date(text), 1717672064) << text;
  }
  EXPECT_EQ(format_date(*parse_date("2024-06-06")), "2024-06-06T00:00:00Z");
  for (const char* text :
       {"01/02/2024", "01/02/03", "06-06-24", "45449", "2024-06-06 1:07 XM", ""}) {
    EXPECT_FALSE(parse_date(text)) << text;
  }
}

}  // namespace
}  // namespace dexlab::history
