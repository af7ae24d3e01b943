#include "lab/bench/workloads/outputs.h"

#include <algorithm>
#include <array>

#include "lab/bench/process/scratch_folder.h"
#include "lab/bench/workloads/class_files.h"
#include "lab/history/metrics.h"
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

OutputSizes size_outputs(const Observation& observation, const Process& dex2oat) {
  std::vector<fs::path> files;
  std::string mapping;
  uintmax_t shipped_bytes = 0;
  for (const fs::path& output : observation.outputs) {
    for (const fs::path& file : files_of(output)) {
      if (file.filename() == kMappingName) mapping = file;
      if (is_shipped(file)) shipped_bytes += fs::file_size(file);
      files.push_back(file);
    }
  }

  Observation found;
  auto set = [&](std::string_view name, std::string_view in_unit, auto value) {
    found.set(name, in_unit, static_cast<double>(value));
  };
  const size::OutputSizes dex =
      files.empty() ? size::OutputSizes()
                    : size::measure_outputs(Words(files.begin(), files.end()), mapping);
  if (observation.has_any_output || dex.dex_bytes == 0) {
    set(metric::kOutputSize, unit::kBytes, shipped_bytes);
  }
  if (dex.dex_bytes == 0) return {found.readings};

  set(metric::kDexSize, unit::kBytes, dex.dex_bytes);
  set(metric::kInstructionSize, unit::kCodeUnits, dex.instruction_units);
  set(metric::kComposableSize, unit::kCodeUnits, dex.composable_units);
  if (!dex2oat.words.empty()) set(metric::kOatSize, unit::kBytes, oat_bytes(files, dex2oat));
  for (const size::Segment& segment : dex.segments) {
    set(fmt::format("{}{}", metric::kSectionPrefix, segment.name), unit::kBytes, segment.bytes);
  }
  OutputSizes sizes = {.readings = found.readings, .warnings = dex.warnings};
  for (const size::Row& row : dex.classes) {
    sizes.classes.push_back({row.name, row.exclusive, row.shared});
  }
  return sizes;
}

}  // namespace dexlab::bench
