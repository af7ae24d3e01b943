#include "compiler/driver/output/output_guard.h"

#include <unordered_set>

#include "compiler/driver/output/resource_archive.h"
#include "formats/dex/model/mutf8.h"
#include "formats/dex/read/file.h"
#include "support/error.h"
#include "support/files/overwriting.h"
#include "support/files/paths.h"
#include "support/platform/conventions.h"
#include "support/platform/file_system.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

/// What is in an output's place.
enum class Content : uint8_t { kForeign, kPlaceholder, kOutput };

bool is_globals_entry(std::string_view name) {
  return name.ends_with(".global") || name.ends_with(".globals") || name == "kind" ||
         name == "compilerinfo";
}

/// Whether the entry is "a/B.dex" and defines a.B, as in an archive with a file for each class.
bool is_named_after_its_class(const ZipReader& archive, const ZipEntry& entry) {
  if (!entry.name.ends_with(".dex")) return false;
  Arena arena;
  const Bytes bytes = archive.read(entry, arena);
  if (!dex::has_dex_magic(bytes)) return false;
  const std::string origin = archive.origin_of(entry);
  const dex::DexFile file = dex::DexFile::open(bytes, origin, arena).at(0);
  const std::string descriptor =
      dex::utf8_to_mutf8(fmt::format("L{};", entry.name.substr(0, entry.name.rfind('.'))));
  return std::ranges::any_of(file.class_defs(), [&](const dex::ClassDefItem& item) {
    return file.descriptor(item.class_index) == descriptor;
  });
}

/// An archive is replaced whole, so one entry that no compile would bring back makes it foreign.
Content content_of_archive(const Compilation& compilation, const std::string& path,
                           OutputKind kind) {
  const MappedFile file(path);
  // What a killed compiler left is of no use to anyone.
  std::optional<ZipReader> archive;
  try {
    archive.emplace(file.bytes(), path);
  } catch (const Error&) {
    return Content::kPlaceholder;
  }
  if (kind == OutputKind::kDexArchive && compilation.options.shrink &&
      is_shrunk_archive(compilation, *archive, file.bytes())) {
    return Content::kOutput;
  }
  std::unordered_set<std::string_view> written;
  for (const OutputFile& output : compilation.files) written.insert(output.name);
  const auto is_output = [&](const ZipEntry& entry) {
    if (entry.is_directory()) return true;
    if (kind == OutputKind::kGlobals) return is_globals_entry(entry.name);
    return dex::multidex_number(entry.name) != 0 || written.contains(entry.name) ||
           is_named_after_its_class(*archive, entry);
  };
  return std::ranges::all_of(archive->entries(), is_output) ? Content::kOutput : Content::kForeign;
}

/// Text under one of the compiler's own names is taken for a placeholder.
bool has_own_extension(const std::string& path, OutputKind kind) {
  const std::string extension = extension_of(platform::real_path(path).value_or(path));
  if (kind == OutputKind::kDex) return extension == ".dex";
  return extension == ".zip" || extension == ".jar" ||
         (kind == OutputKind::kGlobals && extension == ".globals");
}

Content content_of(const Compilation& compilation, const std::string& path, OutputKind kind) {
  const std::string beginning = beginning_of_replaced(path);
  if (beginning.empty()) return Content::kPlaceholder;
  if (kind == OutputKind::kDex) {
    if (dex::has_dex_magic(as_bytes(beginning))) return Content::kOutput;
  } else if (beginning.starts_with("PK") || ZipReader::is_zip(MappedFile(path).bytes())) {
    return content_of_archive(compilation, path, kind);
  }
  return !is_binary(beginning) && has_own_extension(path, kind) ? Content::kPlaceholder
                                                                : Content::kForeign;
}

/// What is read but does not reach the output.
const std::string* find_side_input(const Compilation& compilation, FileIdentity file) {
  const std::string* path = compilation.side_inputs.find(file);
  return path != nullptr ? path : compilation.class_path.files().find(file);
}

void refuse_if_input(const Compilation& compilation, const std::string& path,
                     std::string_view flag) {
  const std::optional<FileIdentity> file = FileIdentity::of(path);
  if (!file) return;
  for (const std::string* input :
       {find_side_input(compilation, *file), compilation.inputs.files().find(*file)}) {
    if (input != nullptr) refuse_to_replace_input(path, flag, *input);
  }
}

}  // namespace

void check_replaceable(const Compilation& compilation, const std::string& path, OutputKind kind) {
  const std::optional<FileIdentity> file = FileIdentity::of(path);
  if (!file) return;
  const std::string_view flag = kind == OutputKind::kGlobals ? "--globals-output" : "--output";
  if (const std::string* input = find_side_input(compilation, *file)) {
    refuse_to_replace_input(path, flag, *input);
  }
  const Content content = content_of(compilation, path, kind);
  // A shrinker's archive does not have all that its inputs hold. DEX is never one of those.
  const bool may_lose_input = compilation.options.shrink && kind != OutputKind::kDex;
  if (content == Content::kOutput && !may_lose_input) return;
  if (const std::string* input = compilation.inputs.files().find(*file)) {
    refuse_to_replace_input(path, flag, *input);
  }
  if (content == Content::kForeign) {
    refuse_to_replace_other(path, flag,
                            kind == OutputKind::kDex ? "DEX"
                            : kind == OutputKind::kDexArchive
                                ? "an archive of only compiled DEX files"
                                : "one of global classes");
  }
}

void check_replaceable(const Compilation& compilation, const std::string& path,
                       const ReportKind& kind) {
  refuse_if_input(compilation, path, kind.flag);
  if (!beginning_of_replaced(path).empty() && !kind.recognises(path)) {
    refuse_to_replace_other(path, kind.flag, kind.description);
  }
}

void check_is_no_other_class(const std::string& path) {
  if (!platform::kIgnoresCase) return;
  const std::string name = name_of(path);
  const std::string stored = name_of(platform::real_path(path).value_or(path));
  if (stored == name || lower_case(stored) != lower_case(name)) return;
  fail(
      "{}: would overwrite {}, as this file system ignores letter case; remove that file if its "
      "class is gone, or write to a .zip file",
      path, stored);
}

bool is_archive_with(const std::string& path, std::string_view entry) {
  const MappedFile file(path);
  try {
    return ZipReader(file.bytes(), path).find(entry) != nullptr;
  } catch (const Error&) {
    return false;
  }
}

void check_trace_file(const Compilation& compilation) {
  const std::string& path = compilation.options.trace_file;
  refuse_if_input(compilation, path, "--trace");
  check_overwrite(path, {"--trace", "a trace", ".json", R"({"traceEvents")"});
}

}  // namespace dexlab::compiler
