#include "lab/bench/suite/toml_table.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "lab/common/spelling.h"
#include "support/error.h"

namespace dexlab::bench {

struct TomlTable::Node {
  std::string path;
  std::shared_ptr<const toml::table> document;
  const toml::table* table;
};

TomlTable::TomlTable(std::shared_ptr<const Node> node, std::string name, std::string header)
    : node_(std::move(node)), name_(std::move(name)), header_(std::move(header)) {}

TomlTable TomlTable::parse(std::string_view text, const std::string& path) {
  try {
    auto document = std::make_shared<const toml::table>(toml::parse(text));
    return {std::make_shared<const Node>(Node{path, document, document.get()}), "", ""};
  } catch (const toml::parse_error& error) {
    fail("{}:{}: {}", path, error.source().begin.line, error.description());
  }
}

void TomlTable::reject(const std::string& key, const std::string& message) const {
  const toml::node* node = has(key) ? node_->table->get(key) : node_->table;
  fail("{}:{}: {}", node_->path, std::max(node->source().begin.line, 1U), message);
}

bool TomlTable::has(const std::string& key) const { return node_->table->contains(key); }

bool TomlTable::is_string(const std::string& key) const { return (*node_->table)[key].is_string(); }

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> keys;
  for (const auto& [key, value] : *node_->table) keys.emplace_back(key.str());
  std::ranges::sort(keys, [&](const std::string& a, const std::string& b) {
    return node_->table->get(a)->source().begin < node_->table->get(b)->source().begin;
  });
  return keys;
}

std::optional<std::string> TomlTable::string(const std::string& key) const {
  if (has(key) && !is_string(key)) reject(key, fmt::format("'{}' must be a string in quotes", key));
  return (*node_->table)[key].value_exact<std::string>();
}

std::optional<std::vector<std::string>> TomlTable::strings(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  if (is_string(key)) return std::vector{string(key).value_or("")};
  const toml::array* array = (*node_->table)[key].as_array();
  if (array == nullptr || !(array->empty() || array->is_homogeneous(toml::node_type::string))) {
    reject(key, fmt::format("'{}' must be a string or a list of strings, each in quotes", key));
  }
  std::vector<std::string> strings;
  for (const toml::node& item : *array) strings.push_back(item.as_string()->get());
  return strings;
}

std::optional<std::string> TomlTable::choice(const std::string& key,
                                             const std::vector<std::string>& choices) const {
  std::optional<std::string> value = string(key);
  if (value && std::ranges::count(choices, *value) == 0) {
    reject(key, fmt::format("unknown {} '{}'; {}", key, *value, suggest(*value, choices)));
  }
  return value;
}

std::optional<bool> TomlTable::boolean(const std::string& key) const {
  const std::optional<bool> value = (*node_->table)[key].value_exact<bool>();
  if (has(key) && !value) reject(key, fmt::format("'{}' must be true or false, unquoted", key));
  return value;
}

std::optional<int> TomlTable::integer(const std::string& key, int min, int max) const {
  if (!has(key)) return std::nullopt;
  const std::optional<int64_t> value = (*node_->table)[key].value_exact<int64_t>();
  if (!value || *value < min || *value > max) {
    reject(key, fmt::format("'{}' must be a whole number from {} to {}, unquoted", key, min, max));
  }
  return static_cast<int>(*value);
}

std::optional<double> TomlTable::seconds(const std::string& key, double max) const {
  if (!has(key)) return std::nullopt;
  const double value = (*node_->table)[key].value_or(0.0);
  if (value > 0 && value <= max) return value;
  reject(key, fmt::format("'{}' must be a number of seconds, above 0 and up to {}", key, max));
}

std::optional<TomlTable> TomlTable::table(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const std::string header = header_.empty() ? key : header_ + "." + key;
  const toml::table* table = (*node_->table)[key].as_table();
  if (table == nullptr) {
    const bool needs_name = header_.empty();
    reject(key,
           fmt::format("'{}' must be a table: [{}{}]", key, header, needs_name ? ".NAME" : ""));
  }
  return TomlTable(std::make_shared<const Node>(Node{node_->path, node_->document, table}), key,
                   header);
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) const {
  std::vector<TomlTable> tables;
  const std::optional<TomlTable> parent = table(key);
  if (!parent) return tables;
  for (const std::string& name : parent->keys()) {
    if (name.empty() || !(*parent->node_->table)[name].is_table()) {
      parent->reject(name, fmt::format("[{0}] needs a name: [{0}.NAME]", parent->header_));
    }
    if (std::optional<TomlTable> child = parent->table(name)) tables.push_back(*std::move(child));
  }
  return tables;
}

void TomlTable::allow_only(const std::vector<std::string>& known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(known, key) > 0) continue;
    const std::string where = header_.empty() ? "" : fmt::format(" in [{}]", header_);
    reject(key, fmt::format("unknown key '{}'{}; {}", key, where, suggest(key, known)));
  }
}

std::string toml_string(const std::string& text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return stream.str();
}

}  // namespace dexlab::bench
