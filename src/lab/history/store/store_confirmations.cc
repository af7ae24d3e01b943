// The measurements in turns that confirm or refute a series' steps.
#include "lab/history/store/encoding.h"
#include "lab/history/store/sql.h"
#include "lab/history/store/store.h"

namespace dexlab::history {

void Store::add_confirmation(const Series& series, const Confirmation& confirmation) {
  transaction([&] {
    Query insert(
        *database_,
        "INSERT INTO confirmations SELECT id, ?, ?, ?, ?, ? FROM series "
        "WHERE benchmark = ? AND toolchain = ? AND machine = ? AND metric = ? AND unit = ? "
        "ON CONFLICT DO UPDATE SET before_samples = excluded.before_samples, "
        "after_samples = excluded.after_samples, time = excluded.time "
        "WHERE excluded.time >= time",
        confirmation.before, confirmation.after, encode_samples(confirmation.before_samples),
        encode_samples(confirmation.after_samples), confirmation.time, series.benchmark,
        series.toolchain, series.machine, series.metric, series.unit);
    if (insert.execute() > 0) database_->exec("UPDATE edits SET count = count + 1");
  });
}

std::vector<Confirmation> Store::confirmations(int64_t series_id) const {
  Query query(*database_,
              "SELECT before_hash, after_hash, before_samples, after_samples, time "
              "FROM confirmations WHERE series_id = ?",
              series_id);
  std::vector<Confirmation> all;
  while (query.next()) {
    all.push_back({query.text(0), query.text(1), decode_samples(query.text(2)),
                   decode_samples(query.text(3)), query.integer(4)});
  }
  return all;
}

}  // namespace dexlab::history
