#include <algorithm>

#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/render/size/app_data.h"
#include "tools/dexlab/render/size/app_text.h"
#include "tools/dexlab/render/size/size_data.h"
#include "tools/dexlab/render/size/size_html.h"
#include "tools/dexlab/render/size/size_text.h"
#include "tools/dexlab/size_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

void print_code(const Arguments& arguments, std::string_view format, const size::Profile& profile,
                size::Level level, const size::Selection& selection) {
  const std::vector<size::Row> rows =
      size::largest_first(size::breakdown(profile, level, selection), top_from(arguments, format));
  if (format == "--json") {
    print_size_json(profile, level, rows);
  } else {
    print(format == "--csv" ? size_csv(level, rows) : code_text(profile, level, rows));
  }
}

void print_parts(const Arguments& arguments, std::string_view format, const size::Profile& profile,
                 size::AppLevel level, const size::Selection& selection) {
  const size::AppProfile& app = profile.app.value();
  const size::Measure measure = measure_from(arguments).value_or(usual_measure(level));
  const std::vector<size::Part> parts = size::largest_first(size::breakdown(app, level, selection),
                                                            measure, top_from(arguments, format));
  if (format == "--json") {
    print(size_json(profile, level, measure, parts));
  } else {
    print(format == "--csv" ? parts_csv(app, level, measure, parts)
                            : parts_table(app, level, measure, parts));
  }
}

/// An option that serves only one level chooses it.
std::string level_name(const Arguments& arguments) {
  if (arguments.has("--by")) return arguments.text("--by");
  if (arguments.has("--owners")) return "owner";
  if (arguments.has("--jars")) return "dependency";
  return arguments.has("--bytes") ? "entry" : "package";
}

Exit print_sizes(const Arguments& arguments) {
  const std::string_view format = chosen_flag(arguments, {"--csv", "--json", "--manifest"});
  Levels levels = levels_named(std::array{level_name(arguments)});
  const size::Selection selection = selection_from(arguments, levels);
  if (arguments.has("--bytes") && levels.app.empty()) {
    fail("--by {} always counts uncompressed bytes, so it takes no --bytes",
         arguments.text("--by"));
  }
  const std::vector<std::string>& paths = arguments.list("FILE");
  std::vector<std::string> inputs = paths;
  inputs.insert(inputs.end(), {arguments.text("--mapping"), arguments.text("--owners")});
  if (arguments.has("--html")) check_page_path(arguments.text("--html"), inputs);

  if (format == "--manifest") levels = {.app = {size::AppLevel::kEntry}};
  size::ProfileOptions options = profile_options_from(arguments, levels);
  options.mapping_path = arguments.text("--mapping");
  const size::Profile profile = read_and_warn(paths, options);
  if (profile.app) std::ranges::for_each(profile.app->unused_owner_rules, print_warning);
  if (profile.total == 0 && levels.app.empty() && !arguments.has("--by")) {
    levels = {.app = {size::AppLevel::kEntry}};
  }
  const std::string name =
      paths.size() == 1 ? paths[0] : fmt::format("{} and {} more", paths[0], paths.size() - 1);
  if (arguments.has("--html")) write_size_page(arguments.text("--html"), name, profile);

  if (format == "--manifest") {
    print(manifest_text(profile.app.value()).substr(1));
    return Exit::kSuccess;
  }
  if (format.empty()) print(summary_text(name, profile));
  if (levels.app.empty()) {
    print_code(arguments, format, profile, levels.code[0], selection);
  } else {
    print_parts(arguments, format, profile, levels.app[0], selection);
  }
  const bool shows_names =
      options.detail != size::Detail::kFiles || (options.app && options.app->needs_classes());
  if (format.empty() && shows_names && profile.lacks_mapping()) {
    print_note("R8 wrote a mapping for this build; --mapping FILE restores the names");
  }
  return Exit::kSuccess;
}

}  // namespace

Command size_command() {
  return {
      .name = "size",
      .summary = "Show where the bytes of an app go",
      .details =
          "The levels from module to method sum to the uncompressed DEX bytes. Exclusive bytes\n"
          "serve one class; what several classes use is split evenly between them. Bytes that\n"
          "depend on how the classes are spread over files are listed as shared overhead.\n"
          "\n"
          "The other levels cover the whole app, its resources or its native libraries, as\n"
          "stored, uncompressed and estimated download bytes.",
      .options = with_breakdown_options(
          {argument("FILE", "A DEX file, APK, bundle, AAR, jar or folder; several for splits")
               .repeated(),
           level_option("What a row is").by_default("package"),
           flag("--manifest", "List the version, permissions and components instead"),
           option("--mapping", "FILE", "Restore names from an R8 or ProGuard mapping"),
           option("--top", "N", "Rows to show, or 0 for all; CSV and JSON have all unless given")
               .by_default("20")}),
      .examples = {{"dexlab size app.apk --by dependency", "The largest libraries"},
                   {"dexlab size app.apk --by entry --bytes download", "The largest files"},
                   {"dexlab size app.apk --by method --filter com.example --mapping mapping.txt",
                    "Your own largest methods"},
                   {"dexlab size app.aab --html size.html",
                    "A treemap, with the bundle's mapping"}},
      .run = print_sizes};
}

}  // namespace dexlab::cli
