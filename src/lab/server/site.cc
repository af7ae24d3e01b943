#include "lab/server/site.h"

#include <fmt/format.h>

#include "lab/server/data/result_data.h"
#include "lab/server/routes.h"
#include "lab/server/site/publication.h"
#include "lab/server/site/site_folder.h"
#include "lab/server/site/stamps.h"
#include "support/files/files.h"
#include "support/parallel.h"
#include "support/version.h"

namespace dexlab::server {
namespace {

namespace fs = std::filesystem;

/// How many neighbouring files a thread takes at once, since results are quickest to make in order.
constexpr size_t kFilesPerTask = 200;

struct DataFile {
  std::string path;
  uint64_t stamp = 0;
  /// Set for a slot's results.
  const Machine* machine = nullptr;
  const history::Slot* slot = nullptr;
};

void add_machine_files(const Machine& machine, const Stamper& stamper,
                       std::vector<DataFile>& files) {
  const auto path_of = [&](std::string_view name) {
    return fmt::format("data/machines/{}/{}.json", machine.timeline.id, name);
  };
  for (const char* name : {"overview", "changes", "commits"}) {
    files.push_back({path_of(name), stamper.whole()});
  }
  for (const Subject& subject : machine.subjects) {
    for (const Metric& metric : subject.metrics) {
      if (!has_steps(metric)) continue;
      files.push_back({path_of(fmt::format("steps/{}", metric.series().id)), stamper.whole()});
    }
  }
  for (const history::Slot& slot : machine.timeline.slots) {
    files.push_back(
        {path_of(fmt::format("results/{}", slot.id)), stamper.results(slot), &machine, &slot});
  }
  for (const Line& line : machine.lines()) {
    for (size_t page = 0; page < line.page_count(); ++page) {
      const uint64_t stamp = stamper.page(line.page(page));
      files.push_back({path_of(fmt::format("{}/{}/commits", line.name, page)), stamp});
      for (const Subject& subject : machine.subjects) {
        files.push_back({path_of(fmt::format("{}/{}/{}", line.name, page, subject.id())), stamp});
      }
    }
  }
}

/// All but the index.
std::vector<DataFile> data_files(const history::Store& store, const Catalog& catalog,
                                 const SiteOptions& options) {
  std::string settings = fmt::format("{} {}", version(), options.with_private_details);
  for (const std::string_view path : asset_paths()) {
    settings += digest_of(read_asset(path).value().content);
  }
  const int64_t last_breakdown = last_breakdown_id(store);
  const Stamper stamper(store, catalog, settings);
  std::vector<DataFile> files;
  for (const Machine& machine : catalog.machines) add_machine_files(machine, stamper, files);
  for (int64_t id = 1; id <= last_breakdown; ++id) {
    files.push_back({fmt::format("data/classes/{}.json", id), stamper.breakdown(id)});
  }
  return files;
}

class SiteWriter {
 public:
  SiteWriter(const history::Store& store, fs::path folder, const SiteOptions& options)
      : store_(store),
        catalog_(read_catalog(store)),
        folder_(std::move(folder)),
        options_(options) {}

  SiteSummary write() {
    require_room_for_site(folder_);
    const std::vector<DataFile> files = data_files(store_, catalog_, options_);
    // These come first, since they mark the folder as ours if the export is interrupted.
    for (const std::string_view path : asset_paths()) put(path, read_asset(path).value().content);
    StampList stamps(folder_);
    std::vector<const DataFile*> due;
    std::vector<std::string> paths;
    for (const DataFile& file : files) {
      if (!stamps.keep(file.path, file.stamp)) due.push_back(&file);
      paths.push_back(file.path);
    }
    const size_t tasks = (due.size() + kFilesPerTask - 1) / kFilesPerTask;
    parallel_for(tasks, default_thread_count(), [&](size_t task, unsigned /*worker*/) {
      const auto rest = std::span(due).subspan(task * kFilesPerTask);
      make(rest.first(std::min(rest.size(), kFilesPerTask)), stamps);
    });
    write_index();
    remove_stale_data(folder_, paths);
    stamps.write();
    const size_t others = asset_paths().size() + 2;
    return {.files = files.size() + others, .made = due.size() + others};
  }

 private:
  void make(std::span<const DataFile* const> files, StampList& stamps) const {
    const history::Store store = history::Store::open_read_only(store_.path());
    std::map<const Machine*, ResultFiles> results;
    for (const DataFile* file : files) {
      if (file->slot != nullptr) {
        const Source source{store, catalog_, *file->machine};
        publish(file->path,
                results.try_emplace(file->machine, source).first->second.read(*file->slot));
      } else {
        publish(file->path, read_data(store, catalog_, file->path).value());
      }
      stamps.add(file->path, file->stamp);
    }
  }

  void write_index() const {
    Json index = read_data(store_, catalog_, kIndexPath).value();
    index["is_static"] = true;
    if (!options_.with_private_details) hide_hosts(store_, catalog_, index);
    publish(kIndexPath, std::move(index));
  }

  void publish(std::string_view path, Json json) const {
    if (!options_.with_private_details) hide_output_and_paths(json);
    put(path, json_text(json));
  }

  /// A file that is as it should be keeps its time, so that what uploads the site can skip it.
  void put(std::string_view path, std::string_view content) const {
    const fs::path file = folder_ / path;
    if (!fs::is_regular_file(file) || read_file(file) != content) write_file(file, content);
  }

  const history::Store& store_;
  Catalog catalog_;
  fs::path folder_;
  SiteOptions options_;
};

}  // namespace

SiteSummary write_site(const history::Store& store, const fs::path& folder,
                       const SiteOptions& options) {
  return SiteWriter(store, folder, options).write();
}

}  // namespace dexlab::server
