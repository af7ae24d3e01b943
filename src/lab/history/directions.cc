#include "lab/history/directions.h"

#include "lab/history/store/sql.h"

namespace dexlab::history {

namespace {

constexpr const char* kUpdate =
    "UPDATE series SET better = ?1 WHERE benchmark = ?2 AND toolchain = ?3 AND machine = ?4 "
    "AND metric = ?5 AND unit = ?6 AND better != ?1";

}  // namespace

void set_directions(Store& store, const Run& run, const Result& result, Better better) {
  Query update(store.database(), kUpdate);
  for (const Measurement& m : result.measurements) {
    update.with(name_of(better), result.benchmark, run.toolchain, run.machine, m.metric, m.unit)
        .execute();
  }
}

void adopt_direction(Store& store, const Run& run, const std::string& benchmark,
                     const Measurement& measurement) {
  Query(store.database(),
        std::string(kUpdate) +
            " AND NOT EXISTS (SELECT 1 FROM points WHERE series_id = series.id "
            "AND position > (SELECT position FROM commits WHERE hash = ?7))",
        name_of(measurement.better), benchmark, run.toolchain, run.machine, measurement.metric,
        measurement.unit, run.commit)
      .execute();
}

}  // namespace dexlab::history
