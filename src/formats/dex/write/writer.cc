#include "formats/dex/write/writer.h"

#include "formats/dex/model/checksums.h"
#include "formats/dex/write/section_writer.h"

namespace dexlab::dex {
namespace {

bool is_string_section(const MapItem& item) {
  return item.type == ItemType::kStringId || item.type == ItemType::kStringData;
}

std::span<const StringId> note_of(const FileContents& contents) {
  return {&contents.note, contents.note == StringId::kNone ? 0U : 1U};
}

void finish_section(const Section& section, int version, ByteBuffer& out) {
  out.patch(section.map_offset, static_cast<uint32_t>(section.map.size()));
  std::ranges::copy(raw_bytes(std::span(section.map)), out.data() + section.map_offset + 4);

  const auto range_of = [&](ItemType type) -> SectionRange {
    const auto item = std::ranges::find(section.map, type, &MapItem::type);
    return item == section.map.end() ? SectionRange{} : SectionRange{item->size, item->offset};
  };
  Header header{.magic = {'d', 'e', 'x', '\n', '0', static_cast<char>('0' + (version / 10)),
                          static_cast<char>('0' + (version % 10)), 0},
                .file_size = section.end - section.offset,
                .header_size = sizeof(Header),
                .endian_tag = kEndianTag,
                .map_offset = section.map_offset,
                .string_ids = range_of(ItemType::kStringId),
                .type_ids = range_of(ItemType::kTypeId),
                .proto_ids = range_of(ItemType::kProtoId),
                .field_ids = range_of(ItemType::kFieldId),
                .method_ids = range_of(ItemType::kMethodId),
                .class_defs = range_of(ItemType::kClassDef)};
  if (version == kContainerVersion) {
    header.header_size += sizeof(ContainerHeader);
    out.patch(section.offset + sizeof(Header),
              ContainerHeader{static_cast<uint32_t>(out.size()), section.offset});
  } else {
    header.data = {section.end - section.data_offset, section.data_offset};
  }
  out.patch(section.offset, header);
}

}  // namespace

Writer::Writer(const Symbols& symbols, const WriterOptions& options)
    : options_(options), index_(symbols), scratch_(options.threads) {}

Writer::~Writer() = default;

Crew Writer::crew_for(const FileContents& contents, timing::Timing& timing) const {
  // A small file is written before a thread would have started.
  constexpr size_t kFewClasses = 200;
  return contents.classes.size() > kFewClasses ? Crew(options_.threads, timing) : Crew();
}

std::vector<uint32_t> Writer::assign_indices(const FileContents& contents,
                                             std::span<const StringId> strings, const Crew& crew) {
  for (Scratch& scratch : scratch_) scratch.arena.reset();
  index_.clear();
  std::vector<uint32_t> startup_strings;
  index_.add(contents.classes.first(contents.startup_classes));
  std::ranges::copy(index_.ids(IndexKind::kString), std::back_inserter(startup_strings));
  index_.add(contents.classes.subspan(contents.startup_classes), crew);
  index_.add(strings);
  index_.add(note_of(contents));
  index_.sort(crew);
  return startup_strings;
}

ByteBuffer Writer::write(const FileContents& contents, timing::Timing& timing) {
  ByteBuffer out = write_unsealed(contents, timing);
  timing.time("Write header", [&] { seal({out.data(), out.size()}); });
  return out;
}

ByteBuffer Writer::write_unsealed(const FileContents& contents, timing::Timing& timing) {
  const Crew crew = crew_for(contents, timing);
  const std::vector<uint32_t> startup_strings = timing.time(
      "Assign indices", [&] { return assign_indices(contents, options_.markers, crew); });
  ByteBuffer out;
  const Section section = write_section({.classes = contents.classes,
                                         .leading_strings = startup_strings,
                                         .share_code = options_.share_code},
                                        index_, crew, scratch_, out, timing);
  finish_section(section, options_.version, out);
  return out;
}

ByteBuffer Writer::write_container(std::span<const FileContents> sections, timing::Timing& timing) {
  std::vector<StringId> strings;
  timing.time("Assign indices", [&] {
    index_.clear();
    for (const FileContents& contents : sections) {
      index_.add(contents.classes, crew_for(contents, timing));
      index_.add(note_of(contents));
    }
    index_.add(options_.markers);
    for (const uint32_t id : index_.ids(IndexKind::kString)) strings.push_back(StringId{id});
  });

  ByteBuffer out;
  std::vector<Section> written;
  std::vector<uint32_t> startup_strings;
  for (const FileContents& contents : sections) {
    const Crew crew = crew_for(contents, timing);
    timing.time("Assign indices", [&] {
      std::ranges::copy(assign_indices(contents, strings, crew),
                        std::back_inserter(startup_strings));
    });
    written.push_back(write_section({.classes = contents.classes,
                                     .leading_strings = startup_strings,
                                     .header_size = sizeof(Header) + sizeof(ContainerHeader),
                                     .with_strings = &contents == &sections.back(),
                                     .share_code = options_.share_code},
                                    index_, crew, scratch_, out, timing));
  }

  const auto scope = timing.scope("Write header");
  for (Section& section : written) {
    if (&section != &written.back()) {
      std::ranges::copy_if(written.back().map, std::back_inserter(section.map), is_string_section);
    }
    finish_section(section, kContainerVersion, out);
    seal({out.data() + section.offset, section.end - section.offset});
  }
  return out;
}

}  // namespace dexlab::dex
