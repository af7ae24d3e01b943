#include "lab/history/store/breakdown_links.h"

#include "lab/history/store/sql.h"

namespace dexlab::history {

std::vector<int64_t> read_breakdown_bases(const Store& store) {
  std::vector<int64_t> bases;
  for (Query query(store.database(), "SELECT id, base_id FROM breakdowns ORDER BY id");
       query.next();) {
    bases.resize(query.integer(0) + 1);
    bases.back() = query.is_null(1) ? 0 : query.integer(1);
  }
  return bases;
}

std::map<std::string, std::optional<ClassSize>> read_links(const Store& store,
                                                           std::span<const int64_t> links) {
  Query query(store.database(),
              "SELECT name, exclusive, shared FROM class_sizes JOIN class_names ON id = name_id "
              "WHERE breakdown_id = ?");
  std::map<std::string, std::optional<ClassSize>> rows;
  for (const int64_t link : links) {
    for (query.with(link); query.next();) {
      std::optional<ClassSize>& row = rows[query.text(0)];
      row.reset();
      if (!query.is_null(1)) row = ClassSize{query.text(0), query.integer(1), query.integer(2)};
    }
  }
  return rows;
}

}  // namespace dexlab::history
