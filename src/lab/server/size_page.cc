#include "lab/server/size_page.h"

#include <fmt/core.h>

#include "lab/server/assets.h"
#include "lab/server/json.h"

namespace dexlab::server {
namespace {

constexpr std::string_view kTemplate = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>dexlab</title>
<style>{}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{}</script>
<script>{}</script>
</html>
)html";

Json rows_json(const std::vector<SizeRow>& rows) {
  Json all = Json::array();
  for (const SizeRow& row : rows) {
    Json& json = all.emplace_back(Json{{"name", row.name}, {"after", row.after}});
    if (!row.member.empty()) json["member"] = row.member;
    if (row.before != 0) json["before"] = row.before;
    if (row.shared != 0) json["shared"] = row.shared;
    if (row.shared_before != 0) json["shared_before"] = row.shared_before;
  }
  return all;
}

/// Without "<", no name can end the script element or start a comment in it.
std::string safe_in_script(std::string_view json) {
  std::string safe;
  for (const char character : json) {
    if (character == '<') {
      safe += "\\u003c";
    } else {
      safe += character;
    }
  }
  return safe;
}

}  // namespace

std::string to_html(const SizePage& page) {
  const Json data = {{"name", page.name},
                     {"old_name", page.old_name.value_or("")},
                     {"compared", page.old_name.has_value()},
                     {"classes", rows_json(page.classes)},
                     {"sections", rows_json(page.sections)},
                     {"parts", rows_json(page.parts)},
                     {"counts", page.counts}};
  return fmt::format(kTemplate, size_style(), safe_in_script(json_text(data)), size_script());
}

}  // namespace dexlab::server
