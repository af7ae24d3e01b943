// Annotations, their sets, the lists of parameters' sets, and the directories of classes.
#include "formats/dex/write/layout.h"

namespace dexlab::dex {
namespace {

/// In the order in which DirectoryEncoder comes to them.
template <typename Use>
void for_each_annotation(const Part& part, Use use) {
  for (const PlacedClass& placed : part.classes) {
    std::ranges::for_each(placed.cls->annotations, use);
    for (const PlacedMember<Field>& field : placed.fields)
      std::ranges::for_each(field.member->annotations, use);
    for (const PlacedMember<Method>& method : placed.methods) {
      std::ranges::for_each(method.member->annotations, use);
      for (const AnnotationSet set : method.member->parameter_annotations)
        std::ranges::for_each(set, use);
    }
  }
}

/// The annotations themselves are in the scratch's batch.
class DirectoryEncoder {
 public:
  DirectoryEncoder(Layout& layout, size_t part, Scratch& scratch)
      : layout_(layout), part_(part), scratch_(scratch), arena_(scratch.arena) {}

  /// Null if the class has no annotations at all.
  const SharedItem* encode(const PlacedClass& placed) {
    const SharedItem* of_class = set_of(placed.cls->annotations);
    for (ArenaVector<Row>& rows : tables_) rows.clear();
    for (const PlacedMember<Field>& field : placed.fields)
      add_row(kFields, field.index(), set_of(field.member->annotations));
    for (const PlacedMember<Method>& method : placed.methods) {
      add_row(kMethods, method.index(), set_of(method.member->annotations));
      add_row(kParameters, method.index(), list_of(method.member->parameter_annotations));
    }

    std::vector<ListWord>& words = scratch_.directory;
    words = {ListWord(of_class)};
    for (const ArenaVector<Row>& rows : tables_) words.emplace_back(rows.size());
    const size_t header_size = words.size();
    for (ArenaVector<Row>& rows : tables_) {
      std::ranges::sort(rows, {}, &Row::member_index);
      for (const Row& row : rows) {
        words.emplace_back(row.member_index);
        words.emplace_back(row.item);
      }
    }
    // No other class has these members.
    if (words.size() > header_size)
      return layout_.directories.add_unique(part_, bytes_of(words), arena_);
    return of_class == nullptr ? nullptr : layout_.directories.add(part_, bytes_of(words), arena_);
  }

 private:
  enum Table : uint8_t { kFields, kMethods, kParameters };
  struct Row {
    uint32_t member_index;
    const SharedItem* item;
  };

  static Bytes bytes_of(const std::vector<ListWord>& words) { return raw_bytes(std::span(words)); }

  void add_row(Table table, uint32_t member_index, const SharedItem* item) {
    if (item != nullptr) tables_[table].push_back(arena_, {member_index, item});
  }

  const SharedItem* set_of(AnnotationSet annotations) {
    if (annotations.empty()) return nullptr;
    std::vector<ListWord>& words = scratch_.set;
    words.clear();
    words.emplace_back(static_cast<uint32_t>(annotations.size()));
    for (size_t i = 0; i < annotations.size(); ++i)
      words.emplace_back(scratch_.batch.add_next(part_, arena_));
    return layout_.annotation_sets.add(part_, bytes_of(words), arena_);
  }

  const SharedItem* list_of(std::span<const AnnotationSet> sets) {
    if (sets.empty()) return nullptr;
    std::vector<ListWord>& words = scratch_.parameter_list;
    words.clear();
    words.emplace_back(static_cast<uint32_t>(sets.size()));
    for (const AnnotationSet set : sets) words.emplace_back(set_of(set));
    return layout_.parameter_lists.add(part_, bytes_of(words), arena_);
  }

  Layout& layout_;
  const size_t part_;
  Scratch& scratch_;
  Arena& arena_;
  std::array<ArenaVector<Row>, 3> tables_;
};

}  // namespace

void encode_annotations(Layout& layout, const Part& part, Scratch& scratch) {
  if (part.counts.annotations + part.counts.parameter_lists == 0) return;
  for_each_annotation(
      part, [](const Annotation& annotation) { prefetch(raw_bytes(annotation.elements)); });
  scratch.batch.begin(layout.annotations);
  for_each_annotation(part, [&](const Annotation& annotation) {
    scratch.batch.encode(
        [&](ByteBuffer& out) { ItemEncoder(layout.index, out).annotation(annotation); });
  });
  DirectoryEncoder encoder(layout, part.number, scratch);
  for (PlacedClass& placed : part.classes) placed.directory = encoder.encode(placed);
}

}  // namespace dexlab::dex
