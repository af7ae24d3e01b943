#include <algorithm>

#include "tools/dexlab/chosen_flag.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/render/size_data.h"
#include "tools/dexlab/render/size_html.h"
#include "tools/dexlab/render/size_text.h"
#include "tools/dexlab/size_options.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

using size::Level;

Exit print_sizes(const Arguments& arguments) {
  const std::string_view format = chosen_flag(arguments, {"--csv", "--json"});
  const Level level = size::level_named(arguments.text("--by"));
  const size::Selection selection = selection_from(arguments, std::array{level});
  const size_t top = top_from(arguments, format);
  const std::vector<std::string>& paths = arguments.list("FILE");
  const bool wants_page = arguments.has("--html");
  std::vector<std::string> inputs = paths;
  inputs.push_back(arguments.text("--mapping"));
  if (wants_page) check_page_path(arguments.text("--html"), inputs);

  const size::Profile profile = profile_from(arguments, paths, "--mapping",
                                             wants_page ? std::max(level, Level::kClass) : level);
  const std::string name =
      paths.size() == 1 ? paths[0] : fmt::format("{} and {} more", paths[0], paths.size() - 1);
  if (wants_page) write_size_page(arguments.text("--html"), name, profile);

  const std::vector<size::Row> rows =
      size::largest_first(size::breakdown(profile, level, selection), top);
  if (format == "--json") {
    print_size_json(profile, level, rows);
  } else if (format == "--csv") {
    print(size_csv(level, rows));
  } else {
    print(size_text(name, profile, level, rows));
    if (size::has_owners(level) && profile.lacks_mapping()) {
      print_note("R8 wrote a mapping for this build; --mapping FILE restores the names");
    }
  }
  return Exit::kSuccess;
}

}  // namespace

Command size_command() {
  return {
      .name = "size",
      .summary = "Show where the DEX bytes go",
      .details =
          "The rows sum to the uncompressed DEX bytes. Exclusive bytes serve one class; what\n"
          "several classes use is split evenly between them. Bytes that depend on how the\n"
          "classes are spread over files are listed as shared overhead.",
      .options = with_breakdown_options(
          {argument("FILE", "A DEX file, APK, bundle, zip or folder; several for split APKs")
               .repeated(),
           level_option("What a row is").by_default("package"),
           option("--mapping", "FILE", "Restore names from an R8 or ProGuard mapping"),
           option("--top", "N", "Rows to show, or 0 for all; CSV and JSON have all unless given")
               .by_default("20")}),
      .examples = {{"dexlab size app.apk --depth 2", "The largest libraries"},
                   {"dexlab size app.apk --by method --filter com.example --mapping mapping.txt",
                    "Your own largest methods"},
                   {"dexlab size app.aab --html size.html",
                    "A treemap, with the bundle's mapping"}},
      .run = print_sizes};
}

}  // namespace dexlab::cli
