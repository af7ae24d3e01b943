#include "lab/history/export.h"
#include "lab/server/site.h"
#include "support/error.h"
#include "support/files/files.h"
#include "support/files/overwriting.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/selection_options.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

namespace {

history::ExportFilter filter_of(const Arguments& arguments, const history::Store& store) {
  const analysis::Selection selection = result_selection_of(arguments, store.series());
  return [selection](const history::Run& run, const history::Result& result) {
    return selection.includes(run, result);
  };
}

Exit export_history(const Arguments& arguments) {
  const history::Store store = history::Store::open_read_only(arguments.text("--db"));
  const std::string& format = arguments.text("--format");
  const std::string& output = arguments.text("--output");
  if (std::error_code absent; std::filesystem::equivalent(output, store.path(), absent)) {
    fail("{}: is the history itself", output);
  }
  if (format == "csv") {
    const std::string table =
        export_csv(store, filter_of(arguments, store), arguments.has("--warmups"));
    if (output.empty() || output == "-") {
      print(table);
    } else {
      check_overwrite(output, {"--output", "a table", ".csv", table});
      write_file(output, table);
      print_note("Wrote " + output);
    }
    return Exit::kSuccess;
  }

  if (output.empty()) fail("--format {} needs --output FOLDER", format);
  for (const char* option : {"--benchmark", "--toolchain", "--machine"}) {
    if (format == "site" && arguments.has(option)) fail("{} does not apply to a site", option);
  }
  if (format == "site") {
    const auto [files, made] =
        server::write_site(store, output, {arguments.has("--private-details")});
    print_note(fmt::format(
        "Wrote {} in {}{}", format_quantity(made, "file"), output,
        made < files ? fmt::format(", and kept {} unchanged", format_quantity(files - made, "file"))
                     : ""));
    return Exit::kSuccess;
  }
  const size_t files = export_r8(store, filter_of(arguments, store), output);
  print_note(fmt::format("Wrote {} in {}", format_quantity(files, "file"), output));
  return Exit::kSuccess;
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .summary = "Write the history as a table, in R8's layout, or as a static site",
      .options =
          {option("--format", "FORMAT", "What to write").one_of({"csv", "r8", "site"}).required(),
           option("--output", "PATH", "A folder; for CSV a file, or else standard output"),
           option("--benchmark", "PATTERN", "Only these benchmarks; * is a wildcard").repeated(),
           option("--toolchain", "PATTERN", "Only these toolchains").repeated(),
           option("--machine", "PATTERN", "Only these machines").repeated(),
           flag("--warmups", "Give warm-ups rows in the CSV too"),
           flag("--private-details", "Put failures' output, host names and paths into the site"),
           db_option()},
      .examples = {{"dexlab export --format csv --output samples.csv", "One row a sample"},
                   {"dexlab export --format r8 --output r8/tools/perf", "Data for R8's own pages"},
                   {"dexlab export --format site --output public",
                    "The dashboard, for any web host"}},
      .run = export_history};
}

}  // namespace dexlab::cli
