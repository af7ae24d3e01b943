#include "tools/dexlab/render/size/size_text.h"

#include <algorithm>

#include "tools/dexlab/render/size/app_text.h"
#include "tools/dexlab/render/table.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

using size::Content;
using size::DexSummary;

constexpr size_t kIndent = 2;
/// A folder can hold a DEX file for each of thousands of classes.
constexpr size_t kMostFiles = 24;
constexpr double kNearLimit = 0.95;
constexpr Align kRight = Align::kRight;

double ratio(int64_t part, int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

Cell references(int64_t count) {
  const double used = ratio(count, size::kReferenceLimit);
  return {fmt::format("{} {:3}%", format_count(count), static_cast<int>(100 * used)),
          used >= kNearLimit ? Style::kYellow : Style::kPlain};
}

std::string compiler_of(const DexSummary& file) {
  if (file.markers.empty()) return "";
  const size::Marker& marker = file.markers.back();
  std::string text = marker.tool;
  if (!marker.version.empty()) text += " " + marker.version;
  if (!marker.mode.empty()) text += ", " + marker.mode;
  if (marker.min_api != 0) text += fmt::format(", API {}", marker.min_api);
  if (file.markers.size() > 1) text += fmt::format(" (+{} more)", file.markers.size() - 1);
  return text;
}

std::string files_table(const char* title, std::span<const DexSummary> files, bool with_modules) {
  Table table({{title},
               {"Module"},
               {"Version"},
               {"Bytes", kRight},
               {"Classes", kRight},
               {"Methods", kRight},
               {"Fields", kRight},
               {"Types", kRight},
               {"Compiler"}});
  for (const DexSummary& file : files.first(std::min(files.size(), kMostFiles))) {
    table.add_row({file.name, with_modules ? file.module : "", fmt::format("{:03}", file.version),
                   format_count(file.bytes), format_count(file.classes), references(file.methods),
                   references(file.fields), references(file.types), compiler_of(file)});
  }
  if (files.size() > kMostFiles) {
    table.add_row({{fmt::format("({} more)", files.size() - kMostFiles), Style::kDim}});
  }
  return "\n" + table.render(kIndent);
}

std::string contents_table(const size::Profile& profile) {
  Table table({{"Content"},
               {"Files", kRight},
               {"Stored", kRight},
               {"Uncompressed", kRight},
               {"Download", kRight}});
  const auto add = [&](Cell name, int64_t files, const size::Sizes& sizes) {
    table.add_row({std::move(name), files == 0 ? "" : format_count(files),
                   format_count(sizes.stored), format_count(sizes.uncompressed),
                   format_count(sizes.download)});
  };
  int64_t all_files = 0;
  for (size_t i = 0; i < size::kContentNames.size(); ++i) {
    const int64_t files = profile.content(static_cast<Content>(i)).files;
    const size::Sizes sizes = profile.app->content(static_cast<Content>(i));
    if (sizes.stored != 0 || files != 0) add(std::string(size::kContentNames[i]), files, sizes);
    all_files += files;
  }
  add({"Total", Style::kBold}, all_files, profile.app->total);
  return "\n" + table.render(kIndent);
}

/// "2.00 MiB of DEX in 1 file, 300 classes"
std::string describe_code(const size::Profile& profile) {
  if (profile.total == 0) return "no code";
  int64_t classes = 0;
  for (const DexSummary& file : profile.code_files()) {
    classes += file.classes;
  }
  const std::string bytes = format_bytes(static_cast<double>(profile.total));
  if (!profile.jars.empty()) return bytes + " in " + format_quantity(classes, "class file");
  return fmt::format("{} of DEX in {}, {}", bytes,
                     format_quantity(profile.content(Content::kCode).files, "file"),
                     format_quantity(classes, "class"));
}

std::string modules_table(const size::Profile& profile) {
  std::vector<Column> columns{{"Module, uncompressed"}};
  constexpr auto kKinds = static_cast<size_t>(Content::kZip);
  for (size_t i = 0; i < kKinds; ++i)
    columns.push_back({std::string(size::kContentNames[i]), kRight});
  columns.push_back({"All, stored", kRight});
  Table table(std::move(columns));
  for (const size::Module& module : profile.modules) {
    std::vector<Cell> cells{module.name};
    int64_t stored = 0;
    for (const size::ContentSize& size : module.contents) {
      if (cells.size() <= kKinds)
        cells.emplace_back(size.files == 0 ? "" : format_count(size.uncompressed));
      stored += size.stored;
    }
    cells.emplace_back(format_count(stored));
    table.add_row(std::move(cells));
  }
  return "\n" + table.render(kIndent);
}

std::string rows_table(int64_t total, size::Level level, const std::vector<size::Row>& rows) {
  Table table({{"Bytes", kRight},
               {"%", kRight},
               {"Exclusive", kRight},
               {"Shared", kRight},
               {level_title(level)}});
  const auto add = [&](const size::Row& row, Style style) {
    const auto part = [&](int64_t bytes) {
      return size::has_owners(level) ? format_count(bytes) : "";
    };
    table.add_row({{format_count(row.bytes()), style},
                   {fmt::format("{:.1f}", 100 * ratio(row.bytes(), total)), style},
                   {part(row.exclusive), style},
                   {part(row.shared), style},
                   {short_name(level, row.name), style}});
  };
  size::Row sum{"Total"};
  for (const size::Row& row : rows) {
    add(row, size::is_remainder(row.name) ? Style::kDim : Style::kPlain);
    sum.add(row);
  }
  add(sum, Style::kBold);
  return "\n" + table.render(kIndent);
}

}  // namespace

std::string level_title(size::Level level) {
  std::string title(name_of(level));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  return title;
}

std::string short_name(size::Level level, std::string_view name) {
  const size_t open = name.find('(', name.find('#'));
  if (level != size::Level::kMethod || open == std::string_view::npos) return std::string(name);
  std::string text(name.substr(0, open));
  size_t type_start = 0;
  for (const char c : name.substr(open)) {
    text += c;
    if (c == '(' || c == ' ') type_start = text.size();
    if (c == '.') text.resize(type_start);
  }
  return text;
}

std::string summary_text(std::string_view name, const size::Profile& profile) {
  std::string text = paint(printable(name), Style::kBold) + ": ";
  if (profile.has_archive) {
    text += fmt::format("{}, about {} to download; ",
                        format_bytes(static_cast<double>(profile.app->total.stored)),
                        format_bytes(static_cast<double>(profile.app->total.download)));
  }
  text += describe_code(profile) + "\n";
  if (profile.has_archive) text += app_heading(*profile.app);
  if (!profile.mapping.empty()) text += "Names are from " + printable(profile.mapping) + "\n";
  if (profile.has_archive) text += contents_table(profile);
  if (profile.modules.size() > 1) text += modules_table(profile);
  return text;
}

std::string code_text(const size::Profile& profile, size::Level level,
                      const std::vector<size::Row>& rows) {
  const bool has_modules = profile.modules.size() > 1;
  std::string text = profile.has_archive ? overview_table(*profile.app) : "";
  if (!profile.files.empty()) {
    const std::string note =
        fmt::format("Methods, fields and types are references, of the {} that a file can hold.",
                    format_count(size::kReferenceLimit));
    text += files_table("DEX file", profile.files, has_modules);
    text += std::string(kIndent, ' ') + paint(note, Style::kDim) + "\n";
  }
  if (!profile.other_files.empty()) {
    text += files_table("Other DEX, not counted", profile.other_files, has_modules);
  }
  return profile.total == 0 ? text : text + rows_table(profile.total, level, rows);
}

}  // namespace dexlab::cli
