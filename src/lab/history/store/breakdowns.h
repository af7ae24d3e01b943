// Class-level size breakdowns, stored as differences: an unchanged class costs nothing.
#pragma once

#include "lab/history/model.h"

namespace SQLite {
class Database;
}

namespace dexlab::history {

class Store;

/// Stores `classes` against the last breakdown of that benchmark and toolchain. Returns its id.
int64_t write_breakdown(SQLite::Database& database, std::string_view benchmark,
                        std::string_view toolchain, const std::vector<ClassSize>& classes);

/// The same for a result's parts, which are a breakdown of their own with names like "entry:a/b".
void write_parts(SQLite::Database& database, int64_t result_id, std::string_view benchmark,
                 std::string_view toolchain, const std::vector<Part>& parts);
std::optional<int64_t> parts_id(const Store& store, int64_t result_id);

/// Sorted by name.
std::vector<ClassSize> read_breakdown(SQLite::Database& database, int64_t id);

}  // namespace dexlab::history
