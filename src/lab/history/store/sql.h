// A thin way to run SQL, for this folder's .cc files only. Values are always bound, never pasted.
#pragma once

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace dexlab::history {

///   for (Query query(database, "SELECT hash FROM commits WHERE time > ?", time); query.next();)
///     use(query.text(0));
class Query {
 public:
  template <typename... Values>
  Query(SQLite::Database& database, const std::string& sql, const Values&... values)
      : statement_(database, sql) {
    with(values...);
  }

  /// Starts again with other values, which is much cheaper than a new Query.
  template <typename... Values>
  Query& with(const Values&... values) {
    statement_.reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Moves to the next row, if there is one.
  bool next() { return statement_.executeStep(); }
  /// Runs a statement that returns no rows, and tells how many it changed.
  int execute() { return statement_.exec(); }
  /// The first column of the first row, unless there is none or it is NULL.
  std::optional<int64_t> first_integer() {
    const std::optional<int64_t> value =
        next() && !is_null(0) ? std::optional(integer(0)) : std::nullopt;
    statement_.reset();
    return value;
  }

  bool is_null(int column) const { return statement_.isColumnNull(column); }
  int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
  std::string text(int column) const { return statement_.getColumn(column).getString(); }

 private:
  void bind(int index, std::string_view text) { statement_.bind(index, std::string(text)); }
  void bind(int index, std::integral auto number) {
    statement_.bind(index, static_cast<int64_t>(number));
  }
  template <typename Value>
  void bind(int index, const std::optional<Value>& value) {
    if (value) {
      bind(index, *value);
    } else {
      statement_.bind(index);
    }
  }

  SQLite::Statement statement_;
};

}  // namespace dexlab::history
