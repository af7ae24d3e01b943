// The results of gradle/gradle-profiler: benchmark.csv, wide or long, and benchmark.json.
#pragma once

#include "lab/common/csv_records.h"
#include "lab/history/formats/json_readers.h"

namespace dexlab::history {

/// How the format, and so the source of the runs, begins.
inline constexpr std::string_view kGradleProfiler = "gradle-profiler";

/// Returns false if the records are not gradle-profiler's. Errors do not name the file.
bool read_gradle_profiler_table(const CsvRecords& records, Imported& into);

void read_gradle_profiler_json(const Json& json, Imported& into);

}  // namespace dexlab::history
