#include "formats/dex/model/references.h"

namespace dexlab::dex {
namespace {

/// Calls `use(kind, id)` for each symbol in the values. Returns roughly their encoded size.
template <typename Use>
size_t visit(std::span<const Value> values, const Use& use) {
  size_t size = 4 * values.size();
  for (const Value& value : values) {
    if (value.name != StringId::kNone) use(IndexKind::kString, raw(value.name));
    const bool is_annotation = value.type == ValueType::kAnnotation;
    const IndexKind kind = is_annotation ? IndexKind::kType : index_kind(value.type);
    if (kind != IndexKind::kNone) use(kind, value.bits);
    if (!value.items.empty()) size += visit(value.items, use);
  }
  return size;
}

class Collector {
 public:
  explicit Collector(SymbolSet& set) : set_(set) {}

  size_t size() const { return size_; }

  void operator()(IndexKind kind, uint32_t id) const {
    if (id != 0) set_.add(kind, id);
  }

  void add(AnnotationSet annotations) {
    for (const Annotation& annotation : annotations) {
      set_.add(IndexKind::kType, raw(annotation.type));
      size_ += 24 + visit(annotation.elements, *this);
    }
  }

  void add(const Field& field) {
    set_.add(IndexKind::kField, raw(field.id));
    add(field.annotations);
    size_ += 8 + (field.value == nullptr ? 0 : visit(std::span(field.value, 1), *this));
  }

  void add(const Method& method) {
    set_.add(IndexKind::kMethod, raw(method.id));
    add(method.annotations);
    for (const AnnotationSet annotations : method.parameter_annotations) add(annotations);
    size_ += 12 + (4 * method.parameter_annotations.size());
    if (method.code != nullptr) add(*method.code);
  }

 private:
  void add(const Code& code) {
    for (const Relocation& place : code.relocations) set_.add(place.kind, place.id);
    for (const Relocation& place : code.debug.relocations) set_.add(place.kind, place.id);
    for (const Try& item : code.tries) {
      for (const Handler& handler : item.handlers) (*this)(IndexKind::kType, raw(handler.type));
    }
    size_ += 20 + code.instructions.size_bytes() + (16 * code.tries.size()) +
             code.debug.program.size() + (2 * code.debug.relocations.size());
  }

  SymbolSet& set_;
  size_t size_ = 0;
};

}  // namespace

SymbolSet::SymbolSet(const Symbols& symbols) : symbols_(symbols) {
  size_t total = 0;
  for (size_t kind = 0; kind < kIndexKinds; ++kind) total += symbols.size(IndexKind(kind));
  numbers_ = Pages(total * sizeof(uint32_t));
  auto* const numbers = reinterpret_cast<uint32_t*>(numbers_.data());
  std::fill_n(numbers, total, 0);
  // Only the pages that are used cost anything.
  members_ = std::make_unique_for_overwrite<uint32_t[]>(total + kIndexKinds);
  for (size_t kind = 0, start = 0; kind < kIndexKinds; start += symbols.size(IndexKind(kind++)))
    tables_[kind] = {numbers + start, &members_[start + kind]};
}

void SymbolSet::add_parts(IndexKind kind, uint32_t id) {
  const auto add_type = [&](TypeId type) { add(IndexKind::kType, raw(type)); };
  if (kind == IndexKind::kProto) {
    add_type(symbols_[ProtoId{id}].return_type);
    for (const TypeId parameter : symbols_.parameters(ProtoId{id})) add_type(parameter);
  } else if (kind == IndexKind::kField) {
    add_type(symbols_[FieldId{id}].holder);
    add_type(symbols_[FieldId{id}].type);
  } else if (kind == IndexKind::kMethod) {
    add_type(symbols_[MethodId{id}].holder);
    add_with_parts(IndexKind::kProto, raw(symbols_[MethodId{id}].proto));
  } else if (kind == IndexKind::kMethodHandle) {
    const MethodHandle& handle = symbols_[MethodHandleId{id}];
    add_with_parts(is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod,
                   handle.member);
  } else {
    const CallSite& site = symbols_[CallSiteId{id}];
    visit({site.values, site.count},
          [&](IndexKind part_kind, uint32_t part) { add_with_parts(part_kind, part); });
  }
}

void SymbolSet::add_names() {
  const auto add_string = [&](StringId string) { add(IndexKind::kString, raw(string)); };
  for (const uint32_t id : members(IndexKind::kType)) add_string(StringId{id});
  for (const uint32_t id : members(IndexKind::kProto)) add_string(symbols_[ProtoId{id}].shorty);
  for (const uint32_t id : members(IndexKind::kField)) add_string(symbols_[FieldId{id}].name);
  for (const uint32_t id : members(IndexKind::kMethod)) add_string(symbols_[MethodId{id}].name);
}

void SymbolSet::clear() {
  for (Table& table : tables_) {
    for (const uint32_t id : std::span(table.members, std::exchange(table.count, 0)))
      table.numbers[id] = 0;
  }
}

CollectedClass collect_references(const Class& cls, const Symbols& symbols, SymbolSet& scratch,
                                  Arena& arena) {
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
  return {&cls, references, static_cast<uint32_t>(collector.size())};
}

}  // namespace dexlab::dex
