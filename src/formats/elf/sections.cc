#include "formats/elf/sections.h"

#include <elf.h>

#include <algorithm>

#include "support/byte_reader.h"

namespace dexlab::elf {
namespace {

constexpr size_t kLongestName = 256;
constexpr std::string_view kHeaders = "(headers)";

struct Extent {
  std::string_view name;
  uint64_t offset;
  uint64_t size;
};

std::string_view name_at(std::string_view names, uint32_t offset) {
  std::string_view name = offset < names.size() ? names.substr(offset, kLongestName) : "";
  name = name.substr(0, name.find('\0'));
  return name.empty() ? "(unnamed)" : name;
}

template <typename Header, typename SectionHeader>
std::vector<Extent> read_extents(const ByteReader& file) {
  const auto header = file.at(0).read<Header>();
  std::vector<Extent> extents{
      {kHeaders, 0, sizeof header},
      {kHeaders, header.e_phoff, uint64_t{header.e_phnum} * header.e_phentsize}};
  if (header.e_shoff == 0) return extents;
  if (header.e_shentsize != sizeof(SectionHeader)) file.fail("section headers have a wrong size");

  // Numbers that outgrow the file's header are in the first section's.
  ByteReader table = file.at(header.e_shoff);
  const auto first = ByteReader(table).read<SectionHeader>();
  const uint64_t count = header.e_shnum != 0 ? header.e_shnum : first.sh_size;
  const uint64_t names_index = header.e_shstrndx == SHN_XINDEX ? first.sh_link : header.e_shstrndx;
  std::vector<SectionHeader> sections;
  while (sections.size() < count) sections.push_back(table.read<SectionHeader>());
  extents.push_back({kHeaders, header.e_shoff, count * sizeof(SectionHeader)});

  std::string_view names;
  if (names_index != SHN_UNDEF && names_index < count) {
    const SectionHeader& section = sections[names_index];
    names = as_text(file.at(section.sh_offset).bytes(section.sh_size));
  }
  for (const SectionHeader& section : sections) {
    if (section.sh_type == SHT_NULL || section.sh_type == SHT_NOBITS) continue;
    extents.push_back({name_at(names, section.sh_name), section.sh_offset, section.sh_size});
  }
  return extents;
}

}  // namespace

bool has_elf_magic(Bytes bytes) { return as_text(bytes).starts_with(ELFMAG); }

std::vector<Section> read_sections(Bytes bytes, std::string_view origin) {
  const ByteReader file(bytes, origin);
  const Bytes identity = file.at(0).bytes(EI_NIDENT);
  const bool is_wide = identity[EI_CLASS] == ELFCLASS64;
  if (!has_elf_magic(bytes) || (!is_wide && identity[EI_CLASS] != ELFCLASS32)) {
    fail("{}: not an ELF file", origin);
  }
  if (identity[EI_DATA] != ELFDATA2LSB) fail("{}: big-endian, as no Android device is", origin);
  std::vector<Extent> extents = is_wide ? read_extents<Elf64_Ehdr, Elf64_Shdr>(file)
                                        : read_extents<Elf32_Ehdr, Elf32_Shdr>(file);
  std::ranges::stable_sort(extents, {}, &Extent::offset);

  std::vector<Section> sections;
  int64_t headers = 0;
  int64_t rest = std::ssize(bytes);
  uint64_t covered = 0;
  for (const auto& [name, offset, size] : extents) {
    if (size == 0) continue;
    file.at(offset).skip(size);
    // Where sections overlap, the bytes count for the first.
    if (offset + size <= covered) continue;
    const auto own = static_cast<int64_t>(offset + size - std::max(offset, covered));
    covered = offset + size;
    rest -= own;
    if (name == kHeaders) {
      headers += own;
    } else {
      sections.push_back({std::string(name), own});
    }
  }
  const char* const rest_name = sections.empty() ? "(no sections)" : "(padding)";
  sections.push_back({std::string(kHeaders), headers});
  if (rest != 0) sections.push_back({rest_name, rest});
  return sections;
}

}  // namespace dexlab::elf
