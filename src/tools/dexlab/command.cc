#include "tools/dexlab/command.h"

#include <charconv>
#include <cmath>
#include <stdexcept>

#include "support/error.h"

namespace dexlab::cli {

namespace {

template <typename Number>
bool parse_whole(std::string_view text, Number& number) {
  const char* end = text.data() + text.size();
  auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end;
}

}  // namespace

Option Option::by_default(std::string_view value) const {
  Option copy = optional();
  copy.default_value = value;
  return copy;
}

Option Option::one_of(std::vector<std::string> values) const {
  Option copy = *this;
  copy.choices = std::move(values);
  return copy;
}

Option Option::required() const {
  Option copy = *this;
  copy.is_required = true;
  return copy;
}

Option Option::optional() const {
  Option copy = *this;
  copy.is_required = false;
  return copy;
}

Option Option::repeated() const {
  Option copy = *this;
  copy.is_repeated = true;
  return copy;
}

Option flag(std::string_view name, std::string_view help) { return option(name, "", help); }

Option option(std::string_view name, std::string_view placeholder, std::string_view help) {
  return {.name = std::string(name),
          .placeholder = std::string(placeholder),
          .help = std::string(help)};
}

Option argument(std::string_view name, std::string_view help) {
  return option(name, name, help).required();
}

Option json_flag() { return flag("--json", "Print JSON"); }

Option db_option() {
  return option("--db", "FILE", "The history").by_default(".dexlab/history.db");
}

Arguments::Arguments(std::map<std::string, Value, std::less<>> values)
    : values_(std::move(values)) {}

const Arguments::Value& Arguments::find(std::string_view name) const {
  auto found = values_.find(name);
  if (found == values_.end()) throw std::logic_error(fmt::format("undeclared option {}", name));
  return found->second;
}

bool Arguments::has(std::string_view name) const { return !find(name).given.empty(); }

const std::string& Arguments::text(std::string_view name) const {
  const Value& value = find(name);
  return value.given.empty() ? value.default_value : value.given.back();
}

const std::vector<std::string>& Arguments::list(std::string_view name) const {
  return find(name).given;
}

int64_t Arguments::integer(std::string_view name, int64_t min, int64_t max) const {
  int64_t value = 0;
  if (!parse_whole(text(name), value)) fail("{}: '{}' is not a whole number", name, text(name));
  if (value < min) fail("{}: must be at least {}, not {}", name, min, value);
  if (value > max) fail("{}: must be at most {}, not {}", name, max, value);
  return value;
}

double Arguments::number(std::string_view name) const {
  double value = 0;
  if (!parse_whole(text(name), value) || !std::isfinite(value)) {
    fail("{}: '{}' is not a number", name, text(name));
  }
  return value;
}

}  // namespace dexlab::cli
