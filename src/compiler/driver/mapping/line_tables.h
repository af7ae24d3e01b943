// The line tables of finished code: reading them, and writing shorter ones.
#pragma once

#include <vector>

#include "formats/dex/model/debug_info.h"

namespace dexlab::compiler {

/// The code from this address up to the next row's is of this line.
struct LineRow {
  uint32_t address;
  uint32_t line;
};

/// Addresses increase, and neighbours differ in their lines. Replaces the content of `rows`.
void read_rows(const dex::DebugInfo& info, std::vector<LineRow>& rows);

/// A table that numbers the rows in turn. Each then takes one byte, unless it is a long one.
dex::DebugInfo numbered_table(std::span<const LineRow> rows, uint32_t first_line,
                              uint32_t parameters, dex::DebugInfoBuilder& builder, Arena& arena);
/// Its size in bytes.
uint32_t numbered_size(std::span<const LineRow> rows, uint32_t parameters);

/// The same table, with all its names, and with `change` added to every line.
dex::DebugInfo shifted_table(const dex::DebugInfo& info, int64_t change, Arena& arena);

/// Tables in which the line is one more than the address. One serves every method that has as many
/// parameters and whose last row is within it, so a file needs only a few.
class AddressTables {
 public:
  struct Table {
    /// In rows. The last holds for all the code after it too.
    uint32_t length = 0;
    dex::DebugInfo info;
  };

  /// Counts a method that could use such a table.
  void offer(uint32_t parameters, std::span<const LineRow> rows);
  /// Makes the tables that save more than they take.
  void choose(Arena& arena);
  /// Null if the method is better off with a numbered table.
  const Table* find(uint32_t parameters, std::span<const LineRow> rows) const;

 private:
  /// The methods that need about the same length.
  struct Group {
    uint32_t length = 0;
    uint64_t methods = 0;
    uint64_t numbered_bytes = 0;
    /// Its length is 0 if there is none.
    Table table;
  };

  static void choose_among(std::span<Group> groups, uint32_t parameters, Arena& arena);

  /// By the number of parameters, then by length.
  std::vector<std::vector<Group>> groups_;
};

}  // namespace dexlab::compiler
