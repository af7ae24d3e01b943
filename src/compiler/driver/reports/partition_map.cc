// A mapping as an archive: an entry for each class, and one that lists them.
#include <map>
#include <set>

#include "compiler/driver/reports/mapping_output.h"
#include "compiler/driver/reports/reports.h"
#include "formats/archive/zip_writer.h"
#include "formats/mapping/lines.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::compiler {
namespace {

/// Big-endian, as Java writes numbers.
std::string number(uint32_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

std::string with_length(std::string_view text, int bytes = 4) {
  return number(text.size(), bytes).append(text);
}

std::string metadata_of(const OutputMapping& mapping) {
  constexpr uint32_t kMagic = 0xaaa8;
  constexpr uint32_t kKeysAreListedNames = 1;
  enum Extra : uint8_t { kHeader, kPackages, kExtraCount };

  std::string keys;
  std::set<std::string> packages;
  for (const auto& [name, text] : mapping.classes) {
    keys.append(keys.empty() ? "" : ";").append(name);
    const size_t dot = name.rfind('.');
    packages.emplace(name.substr(0, dot == std::string::npos ? 0 : dot));
  }
  std::string package_lines;
  for (const std::string& package : packages) package_lines += package + "\n";
  const std::string extras = number(kExtraCount, 2) + number(kHeader, 2) +
                             with_length(mapping.header) + number(kPackages, 2) +
                             with_length(package_lines);
  return number(kMagic, 2) + number(kKeysAreListedNames, 2) + with_length(kMappingVersion, 2) +
         with_length(keys) + with_length(extras);
}

/// By original name, as JSON strings.
using SourceFiles = std::map<std::string_view, std::string_view>;

SourceFiles source_files_of(const OutputMapping& mapping) {
  constexpr std::string_view kStart = R"(# {"id":"sourceFile","fileName":)";
  SourceFiles files;
  for (const MappedClass& mapped : mapping.classes) {
    const std::vector<std::string_view> lines = split_lines(mapped.text);
    for (const std::string_view line : lines) {
      if (!line.starts_with(kStart) || !line.ends_with('}')) continue;
      files[MappingLine::parse(lines.front()).name] =
          line.substr(kStart.size(), line.size() - kStart.size() - 1);
    }
  }
  return files;
}

/// A partition is read alone, so it must name the source files of the classes that it has code of.
std::string preamble_of(const MappedClass& mapped, const SourceFiles& files) {
  SourceFiles needed;
  for (const std::string_view line : split_lines(mapped.text)) {
    const MappingLine parts = MappingLine::parse(line);
    const auto found =
        parts.kind == MappingLine::Kind::kMethod ? files.find(parts.holder()) : files.end();
    if (found != files.end()) needed.insert(*found);
  }
  if (needed.empty()) return "";
  std::string members;
  for (const auto& [holder, file] : needed) {
    members += fmt::format("{}{}:{}", members.empty() ? "" : ",", json_quoted(holder), file);
  }
  return R"(# {"id":"partitionSourceFiles","fileNameMappings":{)" + members + "}}\n";
}

}  // namespace

ByteBuffer partition(const OutputMapping& mapping) {
  const SourceFiles files = source_files_of(mapping);
  ZipWriter zip;
  for (const MappedClass& mapped : mapping.classes) {
    if (mapped.name == kPartitionMetadata) {
      fail("a partitioned mapping cannot hold the class {}", mapped.name);
    }
    zip.add(mapped.name, as_bytes(preamble_of(mapped, files).append(mapped.text)),
            ZipWriter::Method::kDeflated);
  }
  zip.add(kPartitionMetadata, as_bytes(metadata_of(mapping)), ZipWriter::Method::kDeflated);
  return zip.finish();
}

}  // namespace dexlab::compiler
