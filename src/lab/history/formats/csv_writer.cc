#include <fmt/core.h>

#include "lab/common/csv.h"
#include "lab/history/dates.h"
#include "lab/history/export.h"

namespace dexlab::history {

namespace {

constexpr std::string_view kHeader =
    "commit,benchmark,metric,value,unit,better,iteration,warmup,parent_benchmark,toolchain,machine,"
    "run,run_date,line,branch,dirty,position,date,author,title\n";

std::string date_field(int64_t time) { return time > 0 ? format_date(time) : ""; }

/// Everything from the toolchain on.
std::string run_fields(const Run& run, const Commit& commit, size_t position) {
  return fmt::format("{},{},{},{},{},{},{:d},{},{},{},{}\n", csv_field(run.toolchain),
                     csv_field(run.machine), csv_field(run.uid), date_field(run.time),
                     name_of(run.line), csv_field(run.branch), run.dirty, position,
                     date_field(commit.time), csv_field(commit.author), csv_field(commit.title));
}

}  // namespace

std::string export_csv(const Store& store, const ExportFilter& filter, bool with_warmups) {
  std::string text(kHeader);
  Commit commit;
  size_t position = 0;
  for (const Run& run : store.runs()) {
    if (run.commit != commit.hash) {
      commit = store.find_commit(run.commit).value();
      ++position;
    }
    const std::string of_run = run_fields(run, commit, position);
    for (const Result& result : store.results(run.id)) {
      if (!filter(run, result)) continue;
      for (const Measurement& m : result.measurements) {
        const std::string head = fmt::format("{},{},{}", csv_field(run.commit),
                                             csv_field(result.benchmark), csv_field(m.metric));
        auto add_rows = [&](const std::vector<double>& values, bool is_warmup) {
          for (size_t i = 0; i < values.size(); ++i) {
            text += fmt::format("{},{},{},{},{},{:d},{},{}", head, values[i], csv_field(m.unit),
                                name_of(m.better), i, is_warmup, csv_field(result.parent), of_run);
          }
        };
        if (with_warmups) add_rows(m.warmups, true);
        add_rows(m.samples, false);
      }
    }
  }
  return text;
}

}  // namespace dexlab::history
