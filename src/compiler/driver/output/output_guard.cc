#include "compiler/driver/output/output_guard.h"

#include <strings.h>

#include <filesystem>

#include "formats/dex/read/file.h"
#include "support/error.h"
#include "support/files/overwriting.h"

namespace dexlab::compiler {
namespace {

/// How much of an existing file is output of the kind that would replace it.
enum class Share : uint8_t { kNone, kSome, kAll };

bool is_output_entry(std::string_view name, OutputKind kind) {
  if (kind == OutputKind::kGlobals) {
    return name.ends_with(".global") || name.ends_with(".globals") || name == "kind" ||
           name == "compilerinfo";
  }
  return name.ends_with(".dex") && !name.starts_with("assets/") && !name.starts_with("META-INF/");
}

/// Build scripts add resources to the archive that they got, so those do not make it another kind.
Share share_of_archive(const std::string& path, OutputKind kind) {
  const MappedFile file(path);
  // What a killed compiler left is of no use to anyone.
  std::optional<ZipReader> archive;
  try {
    archive.emplace(file.bytes(), path);
  } catch (const Error&) {
    return Share::kSome;
  }
  size_t own = 0;
  size_t others = 0;
  for (const ZipEntry& entry : archive->entries()) {
    if (entry.name.ends_with(".class") || entry.name == "AndroidManifest.xml" ||
        entry.name == "BundleConfig.pb") {
      return Share::kNone;
    }
    if (!entry.is_directory()) ++(is_output_entry(entry.name, kind) ? own : others);
  }
  return others == 0 ? Share::kAll : own != 0 ? Share::kSome : Share::kNone;
}

/// Text under one of the compiler's own names is taken for a placeholder.
bool has_own_extension(const std::string& path, OutputKind kind) {
  const std::string extension = std::filesystem::canonical(path).extension();
  const auto is = [&](const char* own) { return strcasecmp(extension.c_str(), own) == 0; };
  if (kind == OutputKind::kDex) return is(".dex");
  return is(".zip") || is(".jar") || (kind == OutputKind::kGlobals && is(".globals"));
}

Share share_of(const std::string& path, OutputKind kind) {
  const std::string beginning = beginning_of_replaced(path);
  if (beginning.empty()) return Share::kSome;
  if (kind == OutputKind::kDex) {
    if (dex::has_dex_magic(as_bytes(beginning))) return Share::kAll;
  } else if (beginning.starts_with("PK") || ZipReader::is_zip(MappedFile(path).bytes())) {
    return share_of_archive(path, kind);
  }
  return !is_binary(beginning) && has_own_extension(path, kind) ? Share::kSome : Share::kNone;
}

/// What is read but does not reach the output.
const std::string* find_side_input(const Compilation& compilation, FileIdentity file) {
  const std::string* path = compilation.side_inputs.find(file);
  return path != nullptr ? path : compilation.class_path.files().find(file);
}

}  // namespace

void check_replaceable(const Compilation& compilation, const std::string& path, OutputKind kind) {
  const std::optional<FileIdentity> file = FileIdentity::of(path);
  if (!file) return;
  const std::string_view flag = kind == OutputKind::kGlobals ? "--globals-output" : "--output";
  if (const std::string* input = find_side_input(compilation, *file)) {
    refuse_to_replace_input(path, flag, *input);
  }
  const Share share = share_of(path, kind);
  if (share == Share::kAll) return;
  if (const std::string* input = compilation.inputs.files().find(*file)) {
    refuse_to_replace_input(path, flag, *input);
  }
  if (share == Share::kNone) {
    refuse_to_replace_other(path, flag,
                            kind == OutputKind::kDex          ? "DEX"
                            : kind == OutputKind::kDexArchive ? "an archive of DEX files"
                                                              : "one of global classes");
  }
}

void check_trace_file(const Compilation& compilation) {
  const std::string& path = compilation.options.trace_file;
  const std::optional<FileIdentity> file = FileIdentity::of(path);
  if (!file) return;
  for (const std::string* input :
       {find_side_input(compilation, *file), compilation.inputs.files().find(*file)}) {
    if (input != nullptr) refuse_to_replace_input(path, "--trace", *input);
  }
  check_overwrite(path, {"--trace", "a trace", ".json", R"({"traceEvents")"});
}

}  // namespace dexlab::compiler
