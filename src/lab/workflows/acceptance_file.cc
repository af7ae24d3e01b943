#include "lab/workflows/acceptance_file.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "lab/bench/suite/toml_table.h"
#include "lab/common/amount.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::workflows {
namespace {

using analysis::Allowance;
using bench::toml_string;
using bench::TomlTable;
using Kind = Allowance::Kind;

std::string text_of(const Allowance& allowance) {
  if (allowance.kind == Kind::kRemoved) return "removed";
  if (allowance.kind == Kind::kAdded) return "added";
  // Rounded up, so that what was measured is covered.
  if (allowance.kind == Kind::kFraction) {
    return fmt::format("{:.1f}%", std::ceil(allowance.amount * 1000) / 10);
  }
  const bool is_whole = allowance.amount == std::floor(allowance.amount);
  return fmt::format("{:.{}f}", std::ceil(allowance.amount * 1e6) / 1e6, is_whole ? 0 : 6);
}

void read_amount(const TomlTable& table, Allowance& allowance) {
  const std::string text = table.string(allowance.metric).value_or("");
  if (text == "removed" || text == "added") {
    allowance.kind = text == "removed" ? Kind::kRemoved : Kind::kAdded;
    return;
  }
  try {
    const Amount amount = parse_amount(text);
    if (amount.value < 0) fail("'{}' is how much worse it may get, and cannot be negative", text);
    allowance.kind = amount.unit == "%" ? Kind::kFraction : Kind::kAmount;
    allowance.amount = amount.unit == "%" ? amount.value / 100 : amount.value;
  } catch (const Error& error) {
    table.reject(allowance.metric, error.what());
  }
}

/// In quotes only where TOML needs them.
std::string key_of(const std::string& name) {
  const bool is_bare = !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  });
  return is_bare ? name : toml_string(name);
}

}  // namespace

std::string AcceptanceFile::path() const {
  return fmt::format("{}/{}.toml", kAcceptanceFolder, history::short_hash(commit));
}

std::string AcceptanceFile::text() const {
  std::map<std::pair<std::string, std::string>, std::map<std::string, std::string>> tables;
  for (const Allowance& one : allowances) {
    tables[{one.benchmark, one.toolchain}][one.metric] = text_of(one);
  }
  std::string text =
      fmt::format("note = {}\ncommit = {}\n", toml_string(note), toml_string(commit));
  for (const auto& [job, amounts] : tables) {
    text += fmt::format("\n[accept.{}.{}]\n", key_of(job.first), key_of(job.second));
    for (const auto& [metric, amount] : amounts) {
      text += fmt::format("{} = {}\n", key_of(metric), toml_string(amount));
    }
  }
  return text;
}

AcceptanceFile parse_acceptance_file(std::string_view text, const std::string& name) {
  const TomlTable root = TomlTable::parse(text, name);
  root.allow_only({"note", "commit", "accept"});
  AcceptanceFile file = {root.string("note").value_or(""), root.string("commit").value_or("")};
  if (trim(file.note).empty()) root.reject("note", "a 'note' must say why the change is intended");
  for (const TomlTable& benchmark : root.tables("accept")) {
    for (const std::string& toolchain : benchmark.keys()) {
      const TomlTable table = benchmark.table(toolchain).value();
      for (const std::string& metric : table.keys()) {
        Allowance allowance = {benchmark.name(), toolchain, metric};
        allowance.note = file.note;
        read_amount(table, allowance);
        file.allowances.push_back(std::move(allowance));
      }
    }
  }
  return file;
}

}  // namespace dexlab::workflows
