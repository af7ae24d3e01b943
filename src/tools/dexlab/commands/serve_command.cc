#include <fmt/core.h>

#include <cstdio>
#include <filesystem>

#include "lab/server/hosts.h"
#include "lab/server/http.h"
#include "tools/dexlab/command.h"
#include "tools/dexlab/terminal.h"

namespace dexlab::cli {
namespace {

Exit serve_dashboard(const Arguments& arguments) {
  const std::string& history = arguments.text("--db");
  const server::ListenOptions options = {
      .host = arguments.text("--host"),
      .port = static_cast<int>(arguments.integer("--port", 0, UINT16_MAX)),
      .allowed_hosts = arguments.list("--allow-host")};
  server::Dashboard dashboard(history);
  server::serve(dashboard, options, [&](const std::string& url) {
    if (!std::filesystem::exists(history)) {
      print_note(fmt::format("{} does not exist yet; the page fills in once it does", history));
    }
    if (!server::is_loopback(options.host)) {
      print_warning("anyone who can reach this port can read the history");
    }
    print(fmt::format("The dashboard is at {} (Ctrl-C stops it)\n", url));
    std::fflush(stdout);
  });
  return Exit::kSuccess;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Serve the dashboard",
      .details =
          "Shows recent regressions, charts by commit, and any two commits side by side.\n"
          "The server only reads the history, and the page follows it as results arrive.",
      .options = {db_option(),
                  option("--port", "N", "The port, or 0 for any free one").by_default("8370"),
                  option("--host", "ADDRESS", "The address to listen on").by_default("127.0.0.1"),
                  option("--allow-host", "NAME", "Another host name to answer to").repeated()},
      .examples = {{"dexlab serve", "For this machine alone"},
                   {"dexlab serve --host 0.0.0.0 --allow-host perf.example.com",
                    "For the whole network"}},
      .run = serve_dashboard};
}

}  // namespace dexlab::cli
