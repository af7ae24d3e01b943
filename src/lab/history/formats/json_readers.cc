#include "lab/history/formats/json_readers.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "lab/common/written_number.h"
#include "lab/history/dates.h"
#include "support/error.h"

namespace dexlab::history {

double number_of(const Json& json) {
  if (json.is_number()) return json.get<double>();
  if (json.is_null()) return NAN;
  if (!json.is_string()) fail("expected a number, not {}", json.type_name());
  const auto& text = json.get_ref<const std::string&>();
  if (is_missing_value(text)) return NAN;
  const std::optional<double> number = parse_written_number(text, '.');
  if (!number || text.find(',') != std::string::npos) fail("'{}' is not a number", text);
  return *number;
}

const Json& part(const Json& object, const char* key) {
  static const Json nothing;
  return object.contains(key) ? object[key] : nothing;
}

std::string text_at(const Json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return "";
  const Json& value = object[key];
  if (value.is_structured()) fail("'{}' must be text, not {}", key, value.type_name());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

int64_t date_at(const Json& object, const char* key) {
  if (object.contains(key) && object[key].is_number_integer()) {
    return parse_date(text_at(object, key)).value_or(object[key].get<int64_t>());
  }
  return parse_date(text_at(object, key)).value_or(0);
}

std::vector<Trait> traits_at(const Json& object, const char* key) {
  std::vector<Trait> traits;
  for (const auto& member : part(object, key).items()) {
    traits.push_back({member.key(), text_at(object[key], member.key().c_str())});
  }
  return traits;
}

void add_all(ImportedRun& run, const std::string& benchmark, std::string_view name,
             const Unit& unit, const Json& values) {
  for (const Json& item : values) {
    for (const Json& value : item) run.add(benchmark, name, unit, number_of(value));
  }
}

}  // namespace dexlab::history
