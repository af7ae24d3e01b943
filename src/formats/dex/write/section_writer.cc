#include "formats/dex/write/section_writer.h"

#include <dexlab/timing.h>

#include "support/error.h"

namespace dexlab::dex {
namespace {

std::vector<Part> divide_classes(std::span<const CollectedClass> classes) {
  constexpr size_t kBytesPerPart = 16 << 10;
  std::vector<Part> parts;
  for (size_t i = 0; i < classes.size(); ++i) {
    if (parts.empty() || parts.back().counts.bytes >= kBytesPerPart)
      parts.push_back({.number = parts.size(), .first_class = i});
    Part& part = parts.back();
    part.collected = classes.subspan(part.first_class, i + 1 - part.first_class);
    part.counts += classes[i].counts;
  }
  return parts;
}

Layout empty_layout(const SectionPlan& plan, const FileIndex& index, Pages& tables, Arena& arena) {
  using enum SharedSection::Form;
  std::vector<Part> parts = divide_classes(plan.classes);
  ItemCounts total;
  for (const Part& part : parts) total += part.counts;
  const std::array<size_t, 7> most_items = {plan.share_code ? total.codes : 0,
                                            total.codes,
                                            total.annotations,
                                            plan.classes.size(),
                                            total.annotation_sets,
                                            total.parameter_lists,
                                            plan.classes.size()};
  size_t slot_count = 0;
  for (const size_t most : most_items) slot_count += SharedSection::slots_for(most);
  tables = Pages(slot_count * sizeof(SharedItem*));
  auto* next_slot = reinterpret_cast<SharedItem**>(tables.data());
  std::fill_n(next_slot, slot_count, nullptr);
  // The sections are made in the order of `most_items`.
  auto section = [&, count = parts.size(), made = size_t{0}](SharedSection::Form form) mutable {
    const size_t size = SharedSection::slots_for(most_items[made++]);
    return SharedSection(form, {std::exchange(next_slot, next_slot + size), size}, count, arena);
  };
  return {.index = index,
          .shares_code = plan.share_code,
          .classes = plan.classes,
          .parts = std::move(parts),
          .code_identities = section(kBytes),
          .debug_info = section(kBytes),
          .annotations = section(kBytes),
          .static_values = section(kBytes),
          .annotation_sets = section(kLists),
          .parameter_lists = section(kLists),
          .directories = section(kLists)};
}

class SectionWriter {
 public:
  SectionWriter(const SectionPlan& plan, const FileIndex& index, const Crew& crew,
                std::span<Scratch> scratch, ByteBuffer& out)
      : plan_(plan),
        crew_(crew),
        scratch_(scratch),
        out_(out),
        layout_(empty_layout(plan, index, tables_, scratch[0].arena)),
        section_{.offset = static_cast<uint32_t>(out.size())},
        end_(out.size()) {}

  Section run(timing::Timing& timing) {
    timing.time("Lay out", [&] { lay_out(); });
    if (end_ > 0xffffffff) fail("a DEX file would be larger than the format's limit of 4 GiB");
    section_.end = end_;
    if (section_.offset == 0) out_.reserve(end_);
    out_.extend(end_ - section_.offset);
    timing.time("Write codes", [&] {
      for_each_part("Write parts",
                    [&](const Part& part, Scratch&) { write_code(layout_, part, out_.data()); });
    });
    timing.time("Write remaining mixed sections", [&] { write_data(); });
    timing.time("Write indexed items", [&] {
      for_each_part("Write parts", [&](const Part& part, Scratch&) {
        write_definitions(layout_, part, out_.data());
        write_tables(layout_, part.number, layout_.parts.size(), out_.data());
      });
    });
    section_.map = std::move(layout_.map);
    return std::move(section_);
  }

 private:
  void for_each_part(std::string_view title, FunctionRef<void(Part&, Scratch&)> work) {
    crew_.for_each(title, layout_.parts.size(),
                   [&](size_t i, unsigned worker) { work(layout_.parts[i], scratch_[worker]); });
  }

  /// One loop of several kinds of task. Those for the whole file are the longest, and go first.
  void run_tasks(std::string_view title, size_t count_for_file,
                 FunctionRef<void(size_t, Scratch&)> for_file,
                 FunctionRef<void(Part&, Scratch&)> for_classes,
                 FunctionRef<void(StringPart&)> for_strings) {
    const size_t first_of_strings = count_for_file + layout_.parts.size();
    crew_.for_each(title, first_of_strings + layout_.string_parts.size(),
                   [&](size_t i, unsigned worker) {
                     if (i < count_for_file) {
                       for_file(i, scratch_[worker]);
                     } else if (i < first_of_strings) {
                       for_classes(layout_.parts[i - count_for_file], scratch_[worker]);
                     } else {
                       for_strings(layout_.string_parts[i - first_of_strings]);
                     }
                   });
  }

  std::array<SharedSection*, 6> shared_sections() {
    return {&layout_.debug_info,      &layout_.annotations,     &layout_.static_values,
            &layout_.annotation_sets, &layout_.parameter_lists, &layout_.directories};
  }

  void encode() {
    if (plan_.with_strings) divide_strings(layout_, plan_.leading_strings, scratch_[0].arena);
    run_tasks(
        "Encode parts", 2,
        [&](size_t task, Scratch& scratch) {
          if (task == 0) return encode_type_lists(layout_, scratch);
          order_definitions(layout_, scratch.arena);
          encode_call_sites(layout_, scratch);
        },
        [&](Part& part, Scratch& scratch) {
          place_classes(layout_, part, scratch.arena);
          encode_code(layout_, part, scratch);
          encode_annotations(layout_, part, scratch);
          encode_static_values(layout_, part, scratch);
        },
        [&](StringPart& part) { measure_strings(layout_, part); });
    tables_ = {};
    encode_hidden_api_flags(layout_, scratch_[0]);
  }

  /// The sections are in D8's order.
  void lay_out() {
    encode();
    layout_.map.reserve(24);
    add_section(ItemType::kHeader, 1, end_ + plan_.header_size);
    add_tables();
    section_.data_offset = end_;
    const CodeExtent code = place_code(layout_, end_);
    add_section(ItemType::kCode, code.count, code.end);
    // Class data holds the offsets of code, in as many bytes as they need.
    for_each_part("Place parts", [&](Part& part, Scratch& scratch) {
      encode_class_data(part, scratch);
      for (SharedSection* section : shared_sections()) section->place(part.number);
    });

    add_section(ItemType::kDebugInfo, layout_.debug_info);
    add_aligned_section(ItemType::kTypeList, layout_.type_lists);
    add_strings();
    add_section(ItemType::kAnnotation, layout_.annotations);
    add_class_data();
    const size_t values_end = layout_.static_values.begin_at(end_);
    layout_.call_sites.offset = values_end;
    add_section(ItemType::kEncodedArray, layout_.static_values.count() + layout_.call_sites.count,
                values_end + layout_.call_sites.bytes.size());
    align();
    add_section(ItemType::kAnnotationSet, layout_.annotation_sets);
    add_section(ItemType::kAnnotationSetRefList, layout_.parameter_lists);
    add_section(ItemType::kAnnotationsDirectory, layout_.directories);
    add_aligned_section(ItemType::kHiddenApiClassData, layout_.hidden_api_flags);
    align();
    section_.map_offset = end_;
    const size_t entries = layout_.map.size() + 1 + (plan_.with_strings ? 0 : 2);
    add_section(ItemType::kMapList, 1, end_ + 4 + (sizeof(MapItem) * entries));
  }

  /// Lists a section that reaches from the end so far to `end`, unless it is empty.
  void add_section(ItemType type, size_t count, size_t end) {
    if (count == 0) return;
    layout_.map.push_back({type, 0, static_cast<uint32_t>(count), static_cast<uint32_t>(end_)});
    end_ = end;
  }

  void add_section(ItemType type, SharedSection& section) {
    const size_t end = section.begin_at(end_);
    add_section(type, section.count(), end);
  }

  void add_aligned_section(ItemType type, EncodedItems& items) {
    if (items.count == 0) return;
    align();
    items.offset = end_;
    add_section(type, items.count, end_ + items.bytes.size());
  }

  void align() {
    gaps_.push_back(scratch_[0].arena, end_);
    end_ = align_up(end_, 4);
  }

  void add_tables() {
    const auto add = [&](ItemType type, size_t count, size_t row_size) {
      add_section(type, count, end_ + (count * row_size));
    };
    const auto count = [&](IndexKind kind) { return layout_.index.ids(kind).size(); };
    if (plan_.with_strings) add(ItemType::kStringId, count(IndexKind::kString), 4);
    add(ItemType::kTypeId, count(IndexKind::kType), 4);
    add(ItemType::kProtoId, count(IndexKind::kProto), sizeof(ProtoIdItem));
    add(ItemType::kFieldId, count(IndexKind::kField), sizeof(FieldIdItem));
    add(ItemType::kMethodId, count(IndexKind::kMethod), sizeof(MethodIdItem));
    add(ItemType::kClassDef, layout_.classes.size(), sizeof(ClassDefItem));
    add(ItemType::kCallSiteId, count(IndexKind::kCallSite), 4);
    add(ItemType::kMethodHandle, count(IndexKind::kMethodHandle), sizeof(MethodHandleItem));
  }

  void add_strings() {
    size_t end = end_;
    for (StringPart& part : layout_.string_parts) {
      part.offset = end;
      end += part.size;
    }
    add_section(ItemType::kStringData, layout_.utf16_lengths.size(), end);
  }

  void add_class_data() {
    size_t end = end_;
    size_t count = 0;
    for (Part& part : layout_.parts) {
      part.class_data_offset = end;
      end += part.class_data.size();
      count += part.class_data_count;
    }
    add_section(ItemType::kClassData, count, end);
  }

  void write_data() {
    uint8_t* const file = out_.data();
    run_tasks(
        "Write parts", 1,
        [&](size_t, Scratch&) {
          for (const size_t gap : gaps_) std::fill(file + gap, file + align_up(gap, 4), 0);
          for (const EncodedItems* items :
               {&layout_.type_lists, &layout_.call_sites, &layout_.hidden_api_flags})
            copy_bytes(items->bytes, file + items->offset);
        },
        [&](const Part& part, Scratch&) {
          copy_bytes(part.class_data, file + part.class_data_offset);
          for (const SharedSection* section : shared_sections()) section->write(part.number, file);
        },
        [&](const StringPart& part) { write_strings(layout_, part, file); });
  }

  const SectionPlan& plan_;
  const Crew& crew_;
  const std::span<Scratch> scratch_;
  ByteBuffer& out_;
  /// Those of the shared sections, which go before the file takes its memory.
  Pages tables_;
  Layout layout_;
  Section section_;
  /// Of what has been laid out so far.
  size_t end_;
  /// Where the padding before an aligned section begins.
  ArenaVector<size_t> gaps_;
};

}  // namespace

Section write_section(const SectionPlan& plan, const FileIndex& index, const Crew& crew,
                      std::span<Scratch> scratch, ByteBuffer& out, timing::Timing& timing) {
  return SectionWriter(plan, index, crew, scratch, out).run(timing);
}

}  // namespace dexlab::dex
