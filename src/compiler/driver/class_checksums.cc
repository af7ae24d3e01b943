#include "compiler/driver/class_checksums.h"

#include <libdeflate.h>

#include <charconv>

#include "formats/dex/model/mutf8.h"
#include "formats/dex/write/writer.h"
#include "support/error.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kOpening = "~~~{";

/// Takes a quoted text and the character after it. No name that DEX allows needs an escape.
std::optional<std::string_view> take_quoted(std::string_view& text, std::string_view followers) {
  const size_t end = text.find('"', 1);
  if (!text.starts_with('"') || end == std::string_view::npos || end + 1 == text.size() ||
      followers.find(text[end + 1]) == std::string_view::npos) {
    return std::nullopt;
  }
  return std::exchange(text, text.substr(end + 2)).substr(1, end - 1);
}

const ProgramClass& program_class_of(const Compilation& compilation, const dex::Class* cls) {
  const std::optional<size_t> position = compilation.position_of(cls->type);
  if (position && compilation.classes[*position].cls == cls) return compilation.classes[*position];
  // It adds to a companion, and such classes come last.
  return *std::ranges::find(compilation.classes.rbegin(), compilation.classes.rend(), cls,
                            &ProgramClass::cls);
}

}  // namespace

ClassChecksums::ClassChecksums(const dex::LinkedFile& file) {
  for (uint32_t i = file.file().string_ids().size(); i-- > 0;) {
    const std::string_view text = file.symbols()[file.string(i)];
    if (dex::mutf8_less(text, kOpening)) break;
    const size_t before = entries_.size();
    // The program's own text may begin in the same way.
    if (text.starts_with(kOpening) && !try_to_parse(text.substr(kOpening.size()))) {
      entries_.resize(before);
    }
  }
  if (!std::ranges::is_sorted(entries_)) std::ranges::sort(entries_);
}

bool ClassChecksums::try_to_parse(std::string_view members) {
  if (!members.ends_with('}')) return false;
  while (!members.empty()) {
    const std::optional<std::string_view> descriptor = take_quoted(members, ":");
    const std::optional<std::string_view> digits = take_quoted(members, ",}");
    if (!descriptor || !digits) return false;
    int64_t checksum = 0;
    const auto [end, error] = std::from_chars(digits->begin(), digits->end(), checksum, 16);
    if (error != std::errc() || end != digits->end()) return false;
    entries_.emplace_back(*descriptor, checksum);
  }
  return true;
}

std::optional<int64_t> ClassChecksums::find(std::string_view descriptor) const {
  const auto found = std::ranges::lower_bound(entries_, descriptor, {}, &Entry::first);
  if (found == entries_.end() || found->first != descriptor) return std::nullopt;
  return found->second;
}

int64_t checksum_of_class_file(Bytes bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

bool can_have_checksums(const Compilation& compilation) {
  const std::vector<ProgramClass>& classes = compilation.classes;
  const auto lacking = std::ranges::find_if(classes, [](const ProgramClass& item) {
    return !item.checksum && item.role != ProgramClass::Role::kGlobal;
  });
  if (!compilation.options.checksums) {
    return compilation.options.debug && lacking == classes.end() &&
           compilation.class_files.empty() &&
           std::ranges::any_of(classes, [](const ProgramClass& item) { return !!item.checksum; });
  }
  if (lacking != classes.end()) {
    fail("{}: class {} has no checksum; compile it with --checksums too", lacking->cls->origin,
         compilation.symbols.describe(lacking->cls->type));
  }
  return true;
}

/// A helper's checksum is that of a DEX file with nothing else in it, so it changes when the helper
/// does, and only then.
void complete_checksums(Compilation& compilation) {
  std::vector<size_t> lacking;
  for (size_t i = 0; i < compilation.classes.size(); ++i) {
    if (!compilation.classes[i].checksum) lacking.push_back(i);
  }
  PerWorker<dex::Writer> writers(compilation);
  compilation.for_each("Write helpers", lacking.size(), [&](size_t i, const auto& worker) {
    const ByteBuffer file = writers.get(worker, compilation.symbols, dex::WriterOptions())
                                .write({{&compilation.collected[lacking[i]], 1}}, worker.timing);
    compilation.classes[lacking[i]].checksum =
        libdeflate_crc32(0, file.bytes().data(), file.size());
  });
}

dex::StringId checksums_string(Compilation& compilation,
                               std::span<const dex::CollectedClass> classes) {
  if (!compilation.has_checksums) return dex::StringId::kNone;
  dex::Symbols& symbols = compilation.symbols;
  std::vector<const dex::Class*> sorted;
  for (const dex::CollectedClass& collected : classes) sorted.push_back(collected.cls);
  std::ranges::sort(sorted, [&](const dex::Class* a, const dex::Class* b) {
    return symbols.less(a->type, b->type);
  });
  std::string text(kOpening);
  for (const dex::Class* cls : sorted) {
    fmt::format_to(std::back_inserter(text), R"({}"{}":"{:x}")", cls == sorted[0] ? "" : ",",
                   symbols[cls->type], *program_class_of(compilation, cls).checksum);
  }
  return symbols.string(text + "}");
}

}  // namespace dexlab::compiler
