// The files that describe an output, by the source file that makes each.
#pragma once

#include "compiler/driver/compilation.h"
#include "support/files/files.h"

namespace dexlab::compiler {

struct ReportKind;

// reports.cc
/// The files that the compilation's mapping may replace.
const ReportKind& mapping_kind(const Compilation& compilation);
/// Adds each report whose destination is a file, unless it may not replace what is there.
void stage_reports(const Compilation& compilation, StagedFiles& staged);
/// In hexadecimal.
std::string sha256_of(Bytes bytes);

// art_profile.cc
/// Parallel to Options::art_profiles.
std::vector<std::string> rewrite_art_profiles(Compilation& compilation);

// json_reports.cc
std::string json_quoted(std::string_view text);
/// `lookups` is parallel to the class files, and has the classes that each looked for.
DesugarGraph graph_of(const Compilation& compilation,
                      std::span<const std::vector<dex::TypeId>> lookups);
std::string desugar_graph_json(const DesugarGraph& graph);

struct WrittenFile {
  std::string sha256;
  size_t size = 0;
  bool is_for_startup = false;
};
WrittenFile describe_written(const OutputFile& file, Bytes content);
std::string build_metadata_json(const Compilation& compilation, std::span<const WrittenFile> files);

}  // namespace dexlab::compiler
