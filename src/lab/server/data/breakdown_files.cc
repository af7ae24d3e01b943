#include "lab/server/data/breakdown_files.h"

#include <algorithm>

#include "lab/history/store/breakdown_links.h"

namespace dexlab::server {
namespace {

size_t without_lowest_bit(size_t number) { return number & (number - 1); }

}  // namespace

std::optional<Json> BreakdownFiles::read(const history::Store& store, int64_t id) {
  std::call_once(once_, [&] { bases_ = history::read_breakdown_bases(store); });
  if (id < 1 || id >= std::ssize(bases_)) return std::nullopt;
  std::vector<int64_t> chain;
  for (int64_t link = id; link != 0; link = bases_[link]) chain.push_back(link);
  std::ranges::reverse(chain);

  const size_t depth = chain.size() - 1;
  std::vector<int64_t> earlier_files;
  for (size_t at = depth; at > 0;) {
    at = without_lowest_bit(at);
    earlier_files.insert(earlier_files.begin(), chain[at]);
  }
  const size_t first_link = depth == 0 ? 0 : without_lowest_bit(depth) + 1;
  Json rows = Json::array();
  for (const auto& [name, size] : read_links(store, std::span(chain).subspan(first_link))) {
    rows.push_back(size ? Json::array({name, size->exclusive, size->shared}) : Json::array({name}));
  }
  return Json{{"after", earlier_files}, {"rows", std::move(rows)}};
}

}  // namespace dexlab::server
