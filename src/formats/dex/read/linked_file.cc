#include "formats/dex/read/linked_file.h"

#include "formats/dex/model/descriptors.h"
#include "formats/dex/read/value_reader.h"

namespace dexlab::dex {
namespace {

/// How many times its own size a file may grow when its shared items are unshared.
constexpr int64_t kMaxExpansion = 64;
constexpr int64_t kLeastBudget = 16 << 20;

bool is_marker(std::string_view text) {
  if (!text.starts_with("~~") || !text.ends_with('}')) return false;
  const std::string_view tool = text.substr(2, text.find('{') - 2);
  return tool == "D8" || tool == "R8" || tool == "L8" || tool == "dexlab";
}

}  // namespace

LinkedFile::LinkedFile(const DexFile& file, uint32_t position, Symbols& symbols, Arena& lasting,
                       Arena& passing, const Crew& crew)
    : file_(file), symbols_(&symbols), budget_(passing.allocate<std::atomic<int64_t>>(1).data()) {
  std::construct_at(budget_, kLeastBudget + (kMaxExpansion * std::ssize(file.bytes())));
  if (file.header().link.size != 0) fail("{}: DEX link data is not supported", file.origin());

  // Each table points only to those before it. `intern(first, ids)` does a batch of its rows.
  const auto link_batches = [&](IndexKind kind, size_t count, auto intern) {
    constexpr size_t kRowsPerTask = 2048;
    const std::span<uint32_t> ids = passing.allocate<uint32_t>(count);
    ids_[raw(kind)] = ids;
    if (count == 0) return;
    // A call site's values go into the arena, which is for one thread.
    (kind == IndexKind::kCallSite ? Crew() : crew)
        .for_each_run("Intern table", count, kRowsPerTask, [&](Crew::Run run) {
          for (size_t first = run.begin; first < run.end; first += Symbols::kBatch)
            intern(first, ids.subspan(first, std::min(Symbols::kBatch, run.end - first)));
        });
  };
  const auto link = [&](IndexKind kind, size_t count, auto intern) {
    link_batches(kind, count, [&](uint32_t first, std::span<uint32_t> ids) {
      for (uint32_t i = 0; i < ids.size(); ++i) ids[i] = raw(intern(first + i));
    });
  };
  const auto link_members = [&](IndexKind kind, auto items, auto reference_of, auto intern) {
    link_batches(kind, items.size(), [&](uint32_t first, std::span<uint32_t> ids) {
      std::array<decltype(reference_of(items[0])), Symbols::kBatch> references;
      for (uint32_t i = 0; i < ids.size(); ++i)
        symbols.expect(references[i] = reference_of(items[first + i]));
      for (uint32_t i = 0; i < ids.size(); ++i) ids[i] = raw(intern(references[i]));
    });
  };

  std::mutex markers_mutex;
  ArenaVector<uint32_t> marker_indices;
  link_batches(IndexKind::kString, file.string_ids().size(),
               [&](uint32_t first, std::span<uint32_t> ids) {
                 std::array<std::string_view, Symbols::kBatch> texts;
                 std::array<StringId, Symbols::kBatch> found;
                 for (uint32_t i = 0; i < ids.size(); ++i) {
                   texts[i] = file.string(first + i);
                   if (texts[i].size() > 4 * kMaxExpansion) charge(texts[i].size());
                   if (!is_marker(texts[i])) continue;
                   const std::lock_guard<std::mutex> lock(markers_mutex);
                   marker_indices.push_back(passing, first + i);
                 }
                 symbols.checked_strings(std::span(texts).first(ids.size()), found);
                 for (uint32_t i = 0; i < ids.size(); ++i) {
                   ids[i] = raw(found[i]);
                   if (ids[i] == 0)
                     file.at(file.string_ids()[first + i])
                         .fail("string {} is not valid modified UTF-8", first + i);
                 }
               });
  std::ranges::sort(marker_indices);
  for (const uint32_t index : marker_indices) markers_.push_back(lasting, string(index));

  link(IndexKind::kType, file.type_ids().size(), [&](uint32_t i) {
    const StringId descriptor = string(file.type_ids()[i]);
    if (symbols[descriptor].size() > 4 * kMaxExpansion) charge(symbols[descriptor].size());
    if (!is_descriptor(symbols[descriptor])) {
      fail("{}: type {} has a malformed descriptor", file.origin(), i);
    }
    return descriptor;
  });
  link(IndexKind::kProto, file.proto_ids().size(), [&](uint32_t i) {
    const ProtoIdItem& item = file.proto_ids()[i];
    return symbols.proto(type(item.return_type_index), type_list(item.parameters_offset));
  });
  link_members(
      IndexKind::kField, file.field_ids(),
      [&](const FieldIdItem& item) {
        return FieldRef{type(item.class_index), string(item.name_index), type(item.type_index)};
      },
      [&](const FieldRef& field) { return symbols.field(field); });
  link_members(
      IndexKind::kMethod, file.method_ids(),
      [&](const MethodIdItem& item) {
        return MethodRef{type(item.class_index), string(item.name_index),
                         ProtoId{id(IndexKind::kProto, item.proto_index)}};
      },
      [&](const MethodRef& method) { return symbols.method(method); });
  link(IndexKind::kMethodHandle, file.method_handles().size(), [&](uint32_t i) {
    const MethodHandleItem& item = file.method_handles()[i];
    if (item.kind > MethodHandleKind::kInvokeInterface) {
      fail("{}: method handle {} is of an unknown kind", file.origin(), i);
    }
    const IndexKind kind = is_field_accessor(item.kind) ? IndexKind::kField : IndexKind::kMethod;
    return symbols.method_handle({item.kind, id(kind, item.member_index)});
  });
  ValueReader value_reader(*this, lasting);
  link(IndexKind::kCallSite, file.call_site_ids().size(), [&](uint32_t i) {
    ByteReader reader = file.at(file.call_site_ids()[i]);
    const std::span<const Value> values = value_reader.read_array(reader);
    // Within a container, each section's position in the file tells its call sites apart.
    const uint64_t order = uint64_t{position} << 32 | (file.header_offset() + i);
    return symbols.call_site({order, values.data(), static_cast<uint32_t>(values.size())});
  });
}

void LinkedFile::charge(size_t bytes) const {
  if (budget_->fetch_sub(static_cast<int64_t>(bytes), std::memory_order_relaxed) < int64_t(bytes)) {
    fail("{}: shared items are used so often that they would fill over {} times the file",
         file_.origin(), kMaxExpansion);
  }
}

void LinkedFile::fail_index(IndexKind kind, uint32_t index) const {
  constexpr std::array<std::string_view, kIndexKinds> kNames = {
      "string", "type", "proto", "field", "method", "method handle", "call site"};
  fail("{}: {} index {} is out of range: there are {}", file_.origin(), kNames[raw(kind)], index,
       ids_[raw(kind)].size());
}

TypeId LinkedFile::class_type(uint32_t index) const {
  const TypeId id = type(index);
  if ((*symbols_)[id][0] != 'L')
    fail("{}: {} is not a class", file_.origin(), symbols_->describe(id));
  return id;
}

TypeListId LinkedFile::type_list(uint32_t offset) const {
  const std::span<const uint16_t> indices = file_.type_list(offset);
  TypeId short_list[16];
  std::vector<TypeId> long_list(indices.size() > std::size(short_list) ? indices.size() : 0);
  if (!long_list.empty()) charge(indices.size_bytes());
  TypeId* types = long_list.empty() ? short_list : long_list.data();
  for (size_t i = 0; i < indices.size(); ++i) types[i] = type(indices[i]);
  return symbols_->type_list({types, indices.size()});
}

}  // namespace dexlab::dex
