#include "history/formats/json_readers.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "history/dates.h"
#include "support/error.h"
#include "support/written_number.h"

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

}  // namespace dexlab::history
