#include "formats/dex/write/writer.h"

#include "formats/dex/model/checksums.h"
#include "formats/dex/write/layout.h"
#include "support/error.h"
#include "support/parallel.h"

namespace dexlab::dex {
namespace {

/// A file or container section that is written but for its header and map.
struct Section {
  uint32_t offset = 0;
  uint32_t data_offset = 0;
  uint32_t map_offset = 0;
  uint32_t end = 0;
  std::vector<MapItem> map;
};

struct SectionPlan {
  const FileContents& contents;
  std::span<const uint32_t> startup_strings;
  size_t header_size = sizeof(Header);
  bool with_strings = true;
  bool share_code = false;
  unsigned threads = 1;
};

bool is_string_section(const MapItem& item) {
  return item.type == ItemType::kStringId || item.type == ItemType::kStringData;
}

size_t estimated_size(const FileIndex& index, const FileContents& contents) {
  size_t size = 1024 + (48 * contents.classes.size());
  for (const CollectedClass& collected : contents.classes) size += collected.size_estimate;
  for (const uint32_t id : index.ids(IndexKind::kString))
    size += 12 + index.symbols()[StringId{id}].size();
  return size + (24 * index.ids(IndexKind::kProto).size()) +
         (8 * (index.ids(IndexKind::kField).size() + index.ids(IndexKind::kMethod).size()));
}

std::span<const StringId> note_of(const FileContents& contents) {
  return {&contents.note, contents.note == StringId::kNone ? 0U : 1U};
}

/// A small file is written before a thread would have started.
unsigned threads_for(const FileContents& contents, const WriterOptions& options) {
  constexpr size_t kFewClasses = 200;
  return contents.classes.size() > kFewClasses ? options.threads : 1;
}

/// Each section points only to those before it, so one pass knows every offset that it needs.
Section write_section(Layout layout, const SectionPlan& plan, timing::Timing& timing) {
  ByteBuffer& out = layout.out;
  Section section{.offset = static_cast<uint32_t>(out.size())};
  out.reserve(out.size() + estimated_size(layout.index, plan.contents));
  place_classes(layout, plan.contents.classes);
  layout.add_section(ItemType::kHeader, 1, out.size());
  out.zeros(plan.header_size);
  reserve_tables(layout, plan.with_strings);
  section.data_offset = out.size();

  constexpr std::string_view kRemainingSections = "Write remaining mixed sections";
  LeafSections leaves;
  const auto encode_leaves = [&] {
    leaves = encode_leaf_sections(layout, plan.with_strings, plan.startup_strings);
  };
  parallel_for(2, plan.threads, [&](size_t part, unsigned worker) {
    if (part == 0) {
      timing.time("Write codes", [&] { write_codes(layout, plan.share_code); });
    } else if (worker == 0) {
      timing.time(kRemainingSections, encode_leaves);
    } else {
      encode_leaves();  // Only the caller's thread may use `timing`.
    }
  });
  timing.time(kRemainingSections, [&] {
    const std::vector<uint32_t> annotation_offsets =
        append_leaf_sections(layout, std::move(leaves));
    write_class_data(layout);
    write_encoded_arrays(layout);
    write_annotation_lists(layout, annotation_offsets);
    write_hidden_api_flags(layout);
  });
  timing.time("Write indexed items", [&] { write_tables(layout); });

  out.align(4);
  section.map_offset = out.size();
  layout.add_section(ItemType::kMapList, 1, out.size());
  out.extend(4 + (sizeof(MapItem) * (layout.map.size() + (plan.with_strings ? 0 : 2))));
  if (out.size() > 0xffffffff) fail("a DEX file would be larger than the format's limit of 4 GiB");
  section.end = out.size();
  section.map = std::move(layout.map);
  return section;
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
  seal({out.data() + section.offset, header.file_size});
}

}  // namespace

std::vector<uint32_t> Writer::assign_indices(const FileContents& contents,
                                             std::span<const StringId> strings) {
  scratch_.reset();
  index_.clear();
  std::vector<uint32_t> startup_strings;
  index_.add(contents.classes.first(contents.startup_classes));
  std::ranges::copy(index_.ids(IndexKind::kString), std::back_inserter(startup_strings));
  index_.add(contents.classes.subspan(contents.startup_classes));
  index_.add(strings);
  index_.add(note_of(contents));
  index_.sort(threads_for(contents, options_));
  return startup_strings;
}

ByteBuffer Writer::write(const FileContents& contents, timing::Timing& timing) {
  const std::vector<uint32_t> startup_strings =
      timing.time("Assign indices", [&] { return assign_indices(contents, options_.markers); });
  ByteBuffer out;
  const Section section = write_section({index_, out, scratch_},
                                        {.contents = contents,
                                         .startup_strings = startup_strings,
                                         .share_code = options_.share_code,
                                         .threads = threads_for(contents, options_)},
                                        timing);
  timing.time("Write header", [&] { finish_section(section, options_.version, out); });
  return out;
}

ByteBuffer Writer::write_container(std::span<const FileContents> sections, timing::Timing& timing) {
  std::vector<StringId> strings;
  timing.time("Assign indices", [&] {
    index_.clear();
    for (const FileContents& contents : sections) {
      index_.add(contents.classes);
      index_.add(note_of(contents));
    }
    index_.add(options_.markers);
    for (const uint32_t id : index_.ids(IndexKind::kString)) strings.push_back(StringId{id});
  });

  ByteBuffer out;
  std::vector<Section> written;
  std::vector<uint32_t> startup_strings;
  for (const FileContents& contents : sections) {
    timing.time("Assign indices", [&] {
      std::ranges::copy(assign_indices(contents, strings), std::back_inserter(startup_strings));
    });
    written.push_back(write_section({index_, out, scratch_},
                                    {.contents = contents,
                                     .startup_strings = startup_strings,
                                     .header_size = sizeof(Header) + sizeof(ContainerHeader),
                                     .with_strings = &contents == &sections.back(),
                                     .share_code = options_.share_code,
                                     .threads = threads_for(contents, options_)},
                                    timing));
  }

  const auto scope = timing.scope("Write header");
  for (Section& section : written) {
    if (&section != &written.back()) {
      std::ranges::copy_if(written.back().map, std::back_inserter(section.map), is_string_section);
    }
    finish_section(section, kContainerVersion, out);
  }
  return out;
}

}  // namespace dexlab::dex
