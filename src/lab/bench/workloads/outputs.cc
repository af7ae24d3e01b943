#include "lab/bench/workloads/outputs.h"

#include <algorithm>
#include <array>

#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/class_files.h"
#include "lab/history/metrics.h"
#include "lab/size/app/part_rows.h"
#include "lab/size/measure.h"
#include "support/files/mapped_file.h"
#include "support/hash.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
namespace metric = history::metric;
namespace unit = history::unit;

namespace {

std::vector<fs::path> files_of(const fs::path& output) {
  if (!fs::exists(output)) fail("{}: this output was not written", output.string());
  return files_under(output);
}

/// A mapping is not shipped, and neither are the reports that R8 and Gradle write beside it.
bool is_shipped(const fs::path& file) {
  constexpr std::array kReports = {"configuration.txt", "mapping.prt", "missing_rules.txt",
                                   "resources.txt",     "seeds.txt",   "usage.txt"};
  if (file.filename() == kMappingName) return false;
  return std::ranges::count(kReports, file.filename()) == 0 ||
         !fs::exists(file.parent_path() / kMappingName);
}

double oat_bytes(const std::vector<fs::path>& files, Process dex2oat) {
  const ScratchFolder scratch;
  const fs::path oat = scratch.path() / "output.oat";
  for (const fs::path& file : files) {
    if (file.extension() == ".dex" || file.extension() == ".apk") {
      dex2oat.words.push_back("--dex-file=" + file.string());
    }
  }
  dex2oat.words.push_back("--oat-file=" + oat.string());
  Launcher().run(dex2oat, "dex2oat");
  if (!fs::exists(oat) || fs::is_empty(oat)) fail("dex2oat succeeded, but wrote no OAT file");
  return static_cast<double>(fs::file_size(oat));
}

void add_app_readings(const size::OutputSizes& measured, Observation& found) {
  const auto set = [&](std::string_view prefix, std::string_view name, int64_t bytes) {
    found.set(fmt::format("{}{}", prefix, name), unit::kBytes, static_cast<double>(bytes));
  };
  for (const size::Part& owner : measured.app[size::AppLevel::kOwner]) {
    set(metric::kOwnerPrefix, owner.name, owner.sizes.uncompressed);
  }
  if (!measured.installed) return;
  for (const std::string_view name : size::kMeasureNames) {
    set(metric::kAppPrefix, name, measured.installed->total[*size::measure_named(name)]);
  }
  if (const std::optional<int64_t> bytes = measured.installed->undelivered) {
    set(metric::kAppPrefix, "undelivered", *bytes);
  }
  for (size_t i = 0; i < static_cast<size_t>(size::Content::kZip); ++i) {
    set(metric::kAppPrefix, size::kContentKeys[i],
        measured.installed->content(static_cast<size::Content>(i)).stored);
  }
}

/// Leaves out the levels that would say nothing: the files of a compiler's output, which are all
/// DEX, and the dependencies of one jar or of what is no app.
std::vector<history::Part> parts_of(const size::OutputSizes& measured, bool has_any_output,
                                    const Sizing& sizing) {
  namespace level = history::part_level;
  const bool has_dependencies = measured.installed || sizing.jars.size() > (has_any_output ? 0 : 1);
  std::vector<history::Part> parts;
  for (size::PartRow& row : part_rows(measured.app)) {
    if (row.level == level::kEntry && !has_any_output) continue;
    if ((row.level == level::kDependency || row.level == level::kVersion) && !has_dependencies) {
      continue;
    }
    parts.push_back({std::string(row.level), std::move(row.name), row.bytes});
  }
  return parts;
}

}  // namespace

std::string hash_outputs(std::span<const fs::path> outputs) {
  std::string digests;
  for (const fs::path& output : outputs) {
    for (const fs::path& file : files_of(output)) {
      digests += fmt::format("{} {:x}\n", file.lexically_relative(output).string(),
                             hash_bytes(MappedFile(file).bytes()));
    }
  }
  return fmt::format("{:016x}", hash_text(digests));
}

OutputSizes size_outputs(const Observation& observation, const Sizing& sizing) {
  std::vector<fs::path> files;
  size::OutputOptions options{.jars = sizing.jars, .owners_path = sizing.owners};
  uintmax_t shipped_bytes = 0;
  for (const fs::path& output : observation.outputs) {
    for (const fs::path& file : files_of(output)) {
      if (file.filename() == kMappingName) options.mapping_path = file;
      if (!is_shipped(file)) continue;
      shipped_bytes += fs::file_size(file);
      files.push_back(file);
      options.names.push_back(file == output ? file.filename() : file.lexically_relative(output));
    }
  }

  Observation found;
  auto set = [&](std::string_view name, std::string_view in_unit, auto value) {
    found.set(name, in_unit, static_cast<double>(value));
  };
  const size::OutputSizes measured =
      files.empty() ? size::OutputSizes()
                    : size::measure_outputs(Words(files.begin(), files.end()), options);
  if (observation.has_any_output || measured.dex_bytes == 0) {
    set(metric::kOutputSize, unit::kBytes, shipped_bytes);
  }
  if (measured.dex_bytes != 0) {
    set(metric::kDexSize, unit::kBytes, measured.dex_bytes);
    set(metric::kInstructionSize, unit::kCodeUnits, measured.instruction_units);
    set(metric::kComposableSize, unit::kCodeUnits, measured.composable_units);
    if (!sizing.dex2oat.words.empty()) {
      set(metric::kOatSize, unit::kBytes, oat_bytes(files, sizing.dex2oat));
    }
  }
  for (const size::Segment& segment : measured.segments) {
    set(fmt::format("{}{}", metric::kSectionPrefix, segment.name), unit::kBytes, segment.bytes);
  }
  add_app_readings(measured, found);

  OutputSizes sizes = {.readings = found.readings, .warnings = measured.warnings};
  for (const size::Row& row : measured.classes) {
    sizes.classes.push_back({row.name, row.exclusive, row.shared});
  }
  sizes.parts = parts_of(measured, observation.has_any_output, sizing);
  return sizes;
}

}  // namespace dexlab::bench
