#include "formats/dex/model/references.h"

namespace dexlab::dex {
namespace {

class Collector {
 public:
  explicit Collector(SymbolSet& set) : set_(set) {}

  const ItemCounts& counts() const { return counts_; }

  void operator()(IndexKind kind, uint32_t id) const {
    if (id != 0) set_.add(kind, id);
  }

  void add(AnnotationSet annotations) {
    for (const Annotation& annotation : annotations) {
      set_.add(IndexKind::kType, raw(annotation.type));
      for_each_symbol(annotation.elements, *this);
    }
    counts_.annotations += annotations.size();
    counts_.annotation_sets += annotations.empty() ? 0 : 1;
    counts_.bytes += kUsualAnnotationSize * annotations.size();
  }

  void add(const Field& field) {
    set_.add(IndexKind::kField, raw(field.id));
    add(field.annotations);
    if (field.value != nullptr) for_each_symbol({field.value, 1}, *this);
    counts_.bytes += sizeof(FieldIdItem);
  }

  void add(const Method& method) {
    set_.add(IndexKind::kMethod, raw(method.id));
    add(method.annotations);
    for (const AnnotationSet annotations : method.parameter_annotations) add(annotations);
    counts_.parameter_lists += method.parameter_annotations.empty() ? 0 : 1;
    counts_.bytes += sizeof(MethodIdItem);
    if (method.code != nullptr) add(*method.code);
  }

 private:
  void add(const Code& code) {
    for (const Relocation& place : code.relocations) set_.add(place.kind, place.id);
    for (const Relocation& place : code.debug.relocations) set_.add(place.kind, place.id);
    for (const Try& item : code.tries) {
      for (const Handler& handler : item.handlers) (*this)(IndexKind::kType, raw(handler.type));
    }
    ++counts_.codes;
    counts_.bytes +=
        sizeof(CodeItemHeader) + code.instructions.size_bytes() + code.debug.program.size();
  }

  static constexpr size_t kUsualAnnotationSize = 48;

  SymbolSet& set_;
  ItemCounts counts_;
};

}  // namespace

SymbolSet::SymbolSet(const Symbols& symbols) : symbols_(symbols) { fit(); }

void SymbolSet::fit() {
  bool fits = true;
  for (size_t kind = 0; kind < kIndexKinds; ++kind)
    fits &= symbols_.size(IndexKind(kind)) < tables_[kind].capacity;
  if (fits) return;
  // Each kind gets whole words, and room to grow.
  std::array<size_t, kIndexKinds + 1> starts{};
  for (size_t kind = 0; kind < kIndexKinds; ++kind)
    starts[kind + 1] =
        starts[kind] + align_up((2 * size_t{symbols_.size(IndexKind(kind))}) + 1024, 64);
  bits_.resize(starts.back() / 64);
  // Only the pages that are used cost anything.
  members_ = std::make_unique_for_overwrite<uint32_t[]>(starts.back());
  for (size_t kind = 0; kind < kIndexKinds; ++kind)
    tables_[kind] = {&bits_[starts[kind] / 64], &members_[starts[kind]], 0,
                     starts[kind + 1] - starts[kind]};
}

void SymbolSet::add_parts(IndexKind kind, uint32_t id) {
  for_each_part(symbols_, kind, id, [&](IndexKind part_kind, uint32_t part) {
    // A call site's strings are values, and not names that add_names() would find.
    if (part_kind != IndexKind::kString || kind == IndexKind::kCallSite)
      add_with_parts(part_kind, part);
  });
}

void SymbolSet::add_names() {
  for (const IndexKind kind :
       {IndexKind::kType, IndexKind::kProto, IndexKind::kField, IndexKind::kMethod}) {
    for (const uint32_t id : members(kind)) {
      for_each_part(symbols_, kind, id, [&](IndexKind part_kind, uint32_t part) {
        if (part_kind == IndexKind::kString) add(part_kind, part);
      });
    }
  }
}

void SymbolSet::clear() {
  for (Table& table : tables_) {
    for (const uint32_t id : std::span(table.members, std::exchange(table.count, 0)))
      table.bits[id / 64] = 0;
  }
}

CollectedClass collect_references(const Class& cls, const Symbols& symbols, SymbolSet& scratch,
                                  Arena& arena) {
  scratch.fit();
  Collector collector(scratch);
  collector(IndexKind::kType, raw(cls.type));
  collector(IndexKind::kType, raw(cls.superclass));
  collector(IndexKind::kString, raw(cls.source_file));
  for (const TypeId type : symbols[cls.interfaces]) collector(IndexKind::kType, raw(type));
  collector.add(cls.annotations);
  for (const Field& field : cls.fields) collector.add(field);
  for (const Method& method : cls.methods) collector.add(method);

  size_t total = 0;
  for (size_t kind = 0; kind < kIndexKinds; ++kind)
    total += scratch.members(IndexKind(kind)).size();
  const std::span<Reference> references = arena.allocate<Reference>(total);
  Reference* next = references.data();
  for (size_t kind = 0; kind < kIndexKinds; ++kind) {
    for (const uint32_t id : scratch.members(IndexKind(kind)))
      *next++ = Reference{id, IndexKind(kind)};
  }
  scratch.clear();
  return {&cls, references, collector.counts()};
}

}  // namespace dexlab::dex
