#pragma once

#include <gmock/gmock.h>

#include "lab/history/import.h"
#include "support/error.h"
#include "testing/paths.h"

namespace dexlab::history {

class ImportTest : public ::testing::Test {
 protected:
  /// Also checks that a second import adds nothing.
  ImportSummary import_file(const std::filesystem::path& path, const ImportOptions& options = {}) {
    const ImportSummary summary = import_results(store, path, options);
    const size_t runs = store.runs().size();
    const ImportSummary again = import_results(store, path, options);
    EXPECT_EQ(again.new_results, 0) << path;
    EXPECT_EQ(again.known_results, summary.new_results + summary.known_results) << path;
    EXPECT_EQ(store.runs().size(), runs) << path;
    return summary;
  }

  ImportSummary import_text(const std::string& text, const ImportOptions& options = {}) {
    return import_file(dir.write("results", text), options);
  }

  std::string complaint(const std::string& text) {
    try {
      import_text(text);
    } catch (const Error& error) {
      return error.what();
    }
    return "no error";
  }

  /// A series with the samples of all its points, ancestors first. Empty if there is none.
  Measurement series(const std::string& benchmark, const std::string& metric = "wall_time") const {
    Measurement all;
    for (const Series& series : store.series()) {
      if (series.benchmark != benchmark || series.metric != metric) continue;
      EXPECT_EQ(all.metric, "") << "two series of " << benchmark;
      all = {series.metric, series.unit, series.better};
      for (const Point& point : store.points(series.id)) {
        all.samples.insert(all.samples.end(), point.samples.begin(), point.samples.end());
        all.warmups.insert(all.warmups.end(), point.warmups.begin(), point.warmups.end());
      }
    }
    return all;
  }

  testing::TempDir dir;
  Store store = Store::open(dir / "history.db");
};

}  // namespace dexlab::history
