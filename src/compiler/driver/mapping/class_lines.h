// Gives the methods of one class their new lines. A frame of a trace has only a class, a name and
// a line, so methods that share a name get lines that do not overlap.
#pragma once

#include "compiler/driver/mapping/class_text.h"
#include "compiler/driver/mapping/line_tables.h"

namespace dexlab::compiler {

enum class LineForm : uint8_t {
  /// The method has no code.
  kNone,
  /// The table stays as it is.
  kKept,
  /// The table holds names, which stay; its lines move as one.
  kShifted,
  kNumbered,
  /// One of AddressTables if that pays, otherwise kNumbered.
  kShared,
  /// No table: the runtime then gives the address as the line.
  kAddresses,
};

struct MethodLines {
  /// Its position in the class.
  uint32_t index = 0;
  uint32_t parameters = 0;
  LineForm form = LineForm::kNone;
  /// For kShifted and kNumbered.
  uint32_t first_line = 1;
  std::span<const LineRow> rows;
};

struct LinePolicy {
  bool renumbers = false;
  /// Whether a method may go without a table.
  bool allows_addresses = false;
  /// Whether a file may have so many strings that the writer widens loads of them.
  bool may_widen = false;
};

/// One for each worker.
class ClassLines {
 public:
  ClassLines(const dex::Symbols& symbols, LinePolicy policy, Arena& arena)
      : symbols_(symbols), policy_(policy), arena_(arena), text_(symbols) {}

  /// For all methods, in the order of their names.
  std::span<const MethodLines> plan(const dex::Class& cls, const shrink::ClassOrigin& origin);
  /// Replaces the tables, and returns the class's part of the mapping.
  MappedClass apply(dex::Class& cls, const shrink::ClassOrigin& origin,
                    std::span<const MethodLines> plans, const AddressTables& shared);

 private:
  MethodLines read(const dex::Method& method, const shrink::MethodOrigin& origin);
  void separate(std::span<MethodLines> overloads, const dex::Class& cls) const;
  dex::DebugInfo renumber(const dex::Code& code, const shrink::MethodOrigin& origin,
                          const MethodLines& plan, const AddressTables& shared);
  void map_kept(const shrink::MethodOrigin& origin, const MethodLines& plan);
  void map_numbered(const shrink::MethodOrigin& origin, const MethodLines& plan);
  void map_addresses(const shrink::MethodOrigin& origin, std::span<const LineRow> rows,
                     uint32_t first_line, uint32_t length);
  void map(const shrink::MethodOrigin& origin, LineRange lines, LineRange original);

  const dex::Symbols& symbols_;
  const LinePolicy policy_;
  Arena& arena_;
  ClassText text_;
  dex::DebugInfoBuilder builder_;
  std::vector<LineRow> rows_;
  std::vector<Frame> chain_;
  /// The name and the lines of the class's last kept table.
  std::pair<dex::StringId, LineRange> last_kept_;
};

}  // namespace dexlab::compiler
