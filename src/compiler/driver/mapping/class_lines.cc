#include "compiler/driver/mapping/class_lines.h"

#include <bit>

namespace dexlab::compiler {
namespace {

/// For code without lines, and for code that is in no source.
constexpr std::array<LineRow, 1> kNoLines = {{{0, 0}}};
/// Overloads begin at a round line, so that their tables are often equal and are written once.
constexpr uint32_t kFirstOverloadLine = 64;

bool is_synthesized(const shrink::MethodOrigin& origin) {
  return origin.original == dex::MethodId::kNone;
}

LineRange extent_of(std::span<const LineRow> rows) {
  const auto [first, last] = std::ranges::minmax(rows, {}, &LineRow::line);
  return {first.line, last.line};
}

bool loads_strings(const dex::Code& code) {
  return std::ranges::any_of(code.relocations, [](const dex::Relocation& place) {
    return place.kind == dex::IndexKind::kString;
  });
}

}  // namespace

std::span<const MethodLines> ClassLines::plan(const dex::Class& cls,
                                              const shrink::ClassOrigin& origin) {
  const std::span<MethodLines> plans = arena_.allocate<MethodLines>(cls.methods.size());
  for (uint32_t i = 0; i < plans.size(); ++i) {
    assert(origin.methods[i].id == cls.methods[i].id);
    plans[i] = read(cls.methods[i], origin.methods[i]);
    plans[i].index = i;
  }
  const auto name_of = [&](const MethodLines& plan) {
    return symbols_[cls.methods[plan.index].id].name;
  };
  std::ranges::sort(plans, [&](const MethodLines& a, const MethodLines& b) {
    return name_of(a) == name_of(b) ? a.index < b.index
                                    : symbols_[name_of(a)] < symbols_[name_of(b)];
  });
  for (size_t start = 0, end = 0; policy_.renumbers && start < plans.size(); start = end) {
    while (end < plans.size() && name_of(plans[end]) == name_of(plans[start])) ++end;
    separate(plans.subspan(start, end - start), cls);
  }
  return plans;
}

MethodLines ClassLines::read(const dex::Method& method, const shrink::MethodOrigin& origin) {
  if (method.code == nullptr) return {};
  const dex::DebugInfo& info = method.code->debug;
  read_rows(info, rows_);
  MethodLines plan{
      .parameters = static_cast<uint32_t>(symbols_.parameters(symbols_[method.id].proto).size())};
  const bool has_names = !info.relocations.empty();
  if (!policy_.renumbers || has_names) {
    plan.form = policy_.renumbers && !rows_.empty() ? LineForm::kShifted : LineForm::kKept;
    plan.rows = arena_.copy(rows_);
    return plan;
  }
  plan.form = LineForm::kNumbered;
  plan.rows = kNoLines;
  if (!rows_.empty() && (!is_synthesized(origin) || !origin.positions.empty())) {
    // A stack overflow is reported at a method's start, before anything that can throw.
    rows_.front().address = 0;
    plan.rows = arena_.copy(rows_);
  }
  return plan;
}

/// Only one of the overloads can have its addresses as its lines: the one that gains most.
void ClassLines::separate(std::span<MethodLines> overloads, const dex::Class& cls) const {
  const auto best = std::ranges::max_element(overloads, {}, [](const MethodLines& plan) {
    return plan.form == LineForm::kNumbered ? plan.rows.size() : 0;
  });
  uint32_t next = 1;
  if (best->form == LineForm::kNumbered) {
    const dex::Code& code = *cls.methods[best->index].code;
    // Widening moves addresses after the mapping is written. A table moves with them.
    const bool is_stable = !policy_.may_widen || !loads_strings(code);
    best->form = policy_.allows_addresses && is_stable ? LineForm::kAddresses : LineForm::kShared;
    next = std::max(kFirstOverloadLine, std::bit_ceil<uint32_t>(code.instructions.size() + 1));
    std::rotate(overloads.begin(), best, best + 1);
  }
  for (MethodLines& plan : overloads) {
    if (plan.form != LineForm::kNumbered && plan.form != LineForm::kShifted) continue;
    plan.first_line = next;
    next += plan.form == LineForm::kShifted ? extent_of(plan.rows).size() : plan.rows.size();
  }
}

MappedClass ClassLines::apply(dex::Class& cls, const shrink::ClassOrigin& origin,
                              std::span<const MethodLines> plans, const AddressTables& shared) {
  text_.begin(origin);
  last_kept_ = {};
  const std::span<dex::Method> methods = arena_.copy(cls.methods);
  cls.methods = methods;
  for (const MethodLines& plan : plans) {
    const shrink::MethodOrigin& source = origin.methods[plan.index];
    if (plan.form == LineForm::kNone) {
      const dex::MethodRef& now = symbols_[source.id];
      if (symbols_[source_of(source)] != dex::MethodRef{origin.original, now.name, now.proto}) {
        text_.add_method(source, false);
      }
    } else if (plan.form == LineForm::kKept) {
      map_kept(source, plan);
    } else {
      dex::Code* code = arena_.make(*methods[plan.index].code);
      code->debug = renumber(*code, source, plan, shared);
      methods[plan.index].code = code;
    }
  }
  return text_.finish(arena_);
}

dex::DebugInfo ClassLines::renumber(const dex::Code& code, const shrink::MethodOrigin& origin,
                                    const MethodLines& plan, const AddressTables& shared) {
  const uint32_t length = code.instructions.size();
  if (plan.form == LineForm::kAddresses) {
    map_addresses(origin, plan.rows, 0, length);
    return {};
  }
  if (plan.form == LineForm::kShifted) {
    const LineRange old = extent_of(plan.rows);
    map(origin, {plan.first_line, plan.first_line + old.last - old.first}, old);
    return shifted_table(code.debug, int64_t{plan.first_line} - old.first, arena_);
  }
  if (plan.form == LineForm::kShared) {
    if (const AddressTables::Table* table = shared.find(plan.parameters, plan.rows)) {
      map_addresses(origin, plan.rows, 1, std::min(length, table->length));
      return table->info;
    }
  }
  map_numbered(origin, plan);
  return numbered_table(plan.rows, plan.first_line, plan.parameters, builder_, arena_);
}

void ClassLines::map_kept(const shrink::MethodOrigin& origin, const MethodLines& plan) {
  if (!plan.rows.empty() && !is_synthesized(origin)) {
    // Two entries in a row with one name and range would be read as a call that was inlined.
    const std::pair entry(symbols_[origin.id].name, extent_of(plan.rows));
    if (std::exchange(last_kept_, entry) != entry) return map(origin, entry.second, entry.second);
  }
  text_.add_method(origin, is_synthesized(origin));
}

/// Lines that follow each other in the source too take one entry.
void ClassLines::map_numbered(const shrink::MethodOrigin& origin, const MethodLines& plan) {
  const std::span<const LineRow> rows = plan.rows;
  for (uint32_t first = 0, last = 0; first < rows.size(); first = ++last) {
    while (last + 1 < rows.size() && rows[last + 1].line == rows[last].line + 1) ++last;
    map(origin, {plan.first_line + first, plan.first_line + last},
        {rows[first].line, rows[last].line});
  }
}

void ClassLines::map_addresses(const shrink::MethodOrigin& origin, std::span<const LineRow> rows,
                               uint32_t first_line, uint32_t length) {
  for (size_t i = 0; i < rows.size() && rows[i].address < length; ++i) {
    const uint32_t end = i + 1 < rows.size() ? rows[i + 1].address : length;
    map(origin, {first_line + rows[i].address, first_line + end - 1}, {rows[i].line, rows[i].line});
  }
}

void ClassLines::map(const shrink::MethodOrigin& origin, LineRange lines, LineRange original) {
  if (origin.positions.empty() || original.first == 0) {
    const Frame frame{source_of(origin), original};
    return text_.add_range(origin, is_synthesized(origin), lines, {&frame, 1});
  }
  for (uint32_t i = 0; i < original.size(); ++i) {
    chain_.clear();
    for (uint32_t at = original.first + i - 1; at != shrink::SourcePosition::kOutermost;) {
      const auto [method, line, caller] = origin.positions[at];
      const bool is_outermost = caller == shrink::SourcePosition::kOutermost;
      if (is_outermost || method != dex::MethodId::kNone) {
        chain_.push_back({is_outermost ? source_of(origin) : method, {line, line}});
      }
      at = caller;
    }
    const LineRange part =
        original.size() == 1 ? lines : LineRange{lines.first + i, lines.first + i};
    text_.add_range(origin, is_synthesized(origin), part, chain_);
  }
}

}  // namespace dexlab::compiler
