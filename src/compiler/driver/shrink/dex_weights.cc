#include "compiler/driver/shrink/dex_weights.h"

#include <bit>

#include "compiler/program/api_levels.h"
#include "formats/dex/model/mutf8.h"
#include "support/hash.h"

namespace dexlab::compiler {
namespace {

using dex::IndexKind;
using shrink::Item;

uint64_t key_of(Item item) { return uint64_t{dex::raw(item.kind)} << 32 | item.id; }

uint32_t uleb_size(uint64_t value) { return (std::bit_width(value | 1) + 6) / 7; }

/// The usual size of an index in a value or in debug information, and of an offset to code.
constexpr uint32_t kIndexSize = 2;
constexpr uint32_t kCodeOffsetSize = 3;

/// An item of a DEX file, before it is added to the graph.
struct Draft {
  uint32_t bytes = 0;
  std::vector<uint32_t> parts;
  /// With `bytes` and `parts`, this tells it from items that the writer cannot share with it.
  uint64_t content = 0;

  void mix(uint64_t value) { content = (content ^ value) * 0x9e3779b97f4a7c15 + (content >> 29); }
};

}  // namespace

class DexWeights::Graph {
 public:
  Graph(const Compilation& compilation, const OutputFile& file)
      : symbols_(compilation.symbols), shares_code_(compilation.min_api >= kSharedCodeApi) {
    for (const dex::CollectedClass& collected : file.classes) {
      const dex::Class& cls = *collected.cls;
      add_definition(Item::of(cls.type), draft_of(cls));
      for (const dex::Field& field : cls.fields)
        add_definition(Item::of(field.id), draft_of(field));
      for (const dex::Method& method : cls.methods) {
        add_definition(Item::of(method.id), draft_of(method));
      }
    }
  }

  std::span<const std::pair<Item, uint32_t>> definitions() const { return definitions_; }

  /// Takes one user from the node, and returns the bytes that go for that.
  uint64_t release(uint32_t first) {
    if (nodes_[first].users == 0) return 0;
    uint64_t bytes = 0;
    size_t next = released_.size();
    for (released_.push_back(first); next < released_.size(); ++next) {
      Node& node = nodes_[released_[next]];
      if (--node.users != 0) continue;
      bytes += node.bytes;
      released_.insert(released_.end(), node.parts.begin(), node.parts.end());
    }
    return bytes;
  }

  void restore() {
    for (const uint32_t node : released_) ++nodes_[node].users;
    released_.clear();
  }

 private:
  struct Node {
    uint32_t bytes;
    uint32_t users;
    std::vector<uint32_t> parts;
  };

  uint32_t add(Draft draft) {
    for (const uint32_t part : draft.parts) ++nodes_[part].users;
    nodes_.push_back({draft.bytes, 0, std::move(draft.parts)});
    return nodes_.size() - 1;
  }

  /// For the kinds of item that the writer stores once if they are equal.
  uint32_t add_shared(Draft draft) {
    draft.mix(draft.bytes);
    draft.mix(hash_bytes(raw_bytes(std::span(draft.parts))));
    const auto [found, is_new] = shared_.try_emplace(draft.content);
    if (is_new) found->second = add(std::move(draft));
    return found->second;
  }

  void add_definition(Item item, Draft draft) {
    definitions_.emplace_back(item, add(std::move(draft)));
    nodes_.back().users = 1;
  }

  void use(Draft& user, IndexKind kind, uint32_t id) {
    if (id == 0) return;
    const uint64_t key = uint64_t{dex::raw(kind)} << 32 | id;
    auto found = symbol_nodes_.find(key);
    if (found == symbol_nodes_.end()) {
      found = symbol_nodes_.emplace(key, add(draft_of_symbol(kind, id))).first;
    }
    user.parts.push_back(found->second);
  }
  void use(Draft& user, dex::StringId string) { use(user, IndexKind::kString, raw(string)); }
  void use(Draft& user, dex::TypeId type) { use(user, IndexKind::kType, raw(type)); }

  void use(Draft& user, dex::TypeListId list) {
    const std::span<const dex::TypeId> types = symbols_[list];
    if (types.empty()) return;
    Draft draft{static_cast<uint32_t>(align_up(4 + (2 * types.size()), 4))};
    for (const dex::TypeId type : types) use(draft, type);
    user.parts.push_back(add_shared(std::move(draft)));
  }

  /// Its entry in a table, with a string's data.
  Draft draft_of_symbol(IndexKind kind, uint32_t id) {
    Draft draft{8};
    if (kind == IndexKind::kString) {
      const std::string_view text = symbols_[dex::StringId{id}];
      draft.bytes = 4 + uleb_size(dex::utf16_length(text)) + text.size() + 1;
    } else if (kind == IndexKind::kType) {
      draft.bytes = 4;
      use(draft, dex::StringId{id});
    } else if (kind == IndexKind::kProto) {
      const dex::Proto& proto = symbols_[dex::ProtoId{id}];
      draft.bytes = 12;
      use(draft, proto.shorty);
      use(draft, proto.return_type);
      use(draft, proto.parameters);
    } else if (kind == IndexKind::kField) {
      const dex::FieldRef& field = symbols_[dex::FieldId{id}];
      use(draft, field.holder);
      use(draft, field.name);
      use(draft, field.type);
    } else if (kind == IndexKind::kMethod) {
      const dex::MethodRef& method = symbols_[dex::MethodId{id}];
      use(draft, method.holder);
      use(draft, method.name);
      use(draft, IndexKind::kProto, raw(method.proto));
    } else if (kind == IndexKind::kMethodHandle) {
      const dex::MethodHandle& handle = symbols_[dex::MethodHandleId{id}];
      use(draft, is_field_accessor(handle.kind) ? IndexKind::kField : IndexKind::kMethod,
          handle.member);
    } else {
      const dex::CallSite& site = symbols_[dex::CallSiteId{id}];
      draft.bytes = 5;
      add_values(draft, {site.values, site.count});
    }
    return draft;
  }

  void add_values(Draft& draft, std::span<const dex::Value> values) {
    for (const dex::Value& value : values) {
      draft.bytes += value.name == dex::StringId::kNone ? 1 : 1 + kIndexSize;
      draft.mix(dex::raw(value.type));
      draft.mix(value.bits);
      use(draft, value.name);
      const bool is_annotation = value.type == dex::ValueType::kAnnotation;
      const IndexKind kind = is_annotation ? IndexKind::kType : index_kind(value.type);
      if (kind != IndexKind::kNone) {
        draft.bytes += kIndexSize;
        use(draft, kind, value.bits);
      } else if (value.type <= dex::ValueType::kDouble) {
        const auto magnitude = static_cast<int64_t>(value.bits) < 0 ? ~value.bits : value.bits;
        draft.bytes += (std::bit_width(magnitude) / 8) + 1;
      }
      if (is_annotation || value.type == dex::ValueType::kArray) {
        draft.bytes += uleb_size(value.items.size());
        add_values(draft, value.items);
      }
    }
  }

  uint32_t add_set(dex::AnnotationSet annotations) {
    Draft set{static_cast<uint32_t>(4 + (4 * annotations.size()))};
    for (const dex::Annotation& annotation : annotations) {
      Draft item{2 + kIndexSize};
      use(item, annotation.type);
      add_values(item, annotation.elements);
      set.parts.push_back(add_shared(std::move(item)));
    }
    return add_shared(std::move(set));
  }

  /// With the member's entry in its class's directory of annotations.
  void annotate_member(Draft& member, dex::AnnotationSet annotations) {
    if (annotations.empty()) return;
    member.bytes += 8;
    member.parts.push_back(add_set(annotations));
  }

  Draft draft_of(const dex::Class& cls) {
    Draft draft{cls.fields.empty() && cls.methods.empty() ? 32U : 36U};
    use(draft, cls.type);
    use(draft, cls.superclass);
    use(draft, cls.interfaces);
    use(draft, cls.source_file);
    const auto is_annotated = [](const auto& member) { return !member.annotations.empty(); };
    Draft directory{16};
    if (!cls.annotations.empty()) directory.parts.push_back(add_set(cls.annotations));
    if (std::ranges::any_of(cls.fields, is_annotated) ||
        std::ranges::any_of(cls.methods, is_annotated)) {
      draft.parts.push_back(add(std::move(directory)));
    } else if (!cls.annotations.empty()) {
      draft.parts.push_back(add_shared(std::move(directory)));
    }
    return draft;
  }

  Draft draft_of(const dex::Field& field) {
    Draft draft{1 + uleb_size(field.access)};
    use(draft, IndexKind::kField, raw(field.id));
    annotate_member(draft, field.annotations);
    if (field.value != nullptr) add_values(draft, {field.value, 1});
    return draft;
  }

  Draft draft_of(const dex::Method& method) {
    Draft draft{1 + uleb_size(method.access) + (method.code != nullptr ? kCodeOffsetSize : 1)};
    use(draft, IndexKind::kMethod, raw(method.id));
    annotate_member(draft, method.annotations);
    if (!method.parameter_annotations.empty()) {
      Draft list{static_cast<uint32_t>(4 + (4 * method.parameter_annotations.size()))};
      for (const dex::AnnotationSet set : method.parameter_annotations) {
        list.parts.push_back(add_set(set));
      }
      draft.bytes += 8;
      draft.parts.push_back(add_shared(std::move(list)));
    }
    if (method.code != nullptr) draft.parts.push_back(add_code(*method.code));
    return draft;
  }

  uint32_t add_code(const dex::Code& code) {
    Draft draft{static_cast<uint32_t>(16 + align_up(code.instructions.size_bytes(), 4))};
    for (const dex::Relocation& place : code.relocations) use(draft, place.kind, place.id);
    for (const dex::Try& item : code.tries) {
      draft.bytes += 8;
      const auto has_same_handlers = [&](const dex::Try& other) {
        return std::ranges::equal(other.handlers, item.handlers);
      };
      // Ranges that share a list of handlers are nearly always neighbours.
      if (&item != code.tries.data() && has_same_handlers(*std::prev(&item))) continue;
      draft.bytes += 1;
      for (const dex::Handler& handler : item.handlers) {
        draft.bytes += uleb_size(handler.address);
        if (handler.type != dex::TypeId::kNone) draft.bytes += kIndexSize;
        use(draft, handler.type);
      }
    }
    draft.bytes = align_up(draft.bytes + (code.tries.empty() ? 0 : 1), 4);
    if (!code.debug.program.empty()) {
      Draft debug{static_cast<uint32_t>(code.debug.program.size() +
                                        ((kIndexSize - 1) * code.debug.relocations.size()))};
      debug.mix(hash_bytes(code.debug.program));
      for (const dex::Relocation& place : code.debug.relocations) use(debug, place.kind, place.id);
      draft.parts.push_back(add_shared(std::move(debug)));
    }
    if (!shares_code_ || code.has_invoke_super) return add(std::move(draft));
    draft.mix(hash_words(code.registers, code.ins, code.outs));
    draft.mix(hash_bytes(raw_bytes(code.instructions)));
    return add_shared(std::move(draft));
  }

  const dex::Symbols& symbols_;
  const bool shares_code_;
  std::vector<Node> nodes_;
  std::unordered_map<uint64_t, uint32_t> symbol_nodes_;
  /// By hash. A collision would only spoil an estimate by one item.
  std::unordered_map<uint64_t, uint32_t> shared_;
  std::vector<std::pair<Item, uint32_t>> definitions_;
  /// Each node, once for each user that it has lost.
  std::vector<uint32_t> released_;
};

DexWeights::DexWeights(Compilation& compilation) : graphs_(compilation.files.size()) {
  compilation.for_each("Link items", graphs_.size(), [&](size_t i, const auto&) {
    graphs_[i] = std::make_unique<Graph>(compilation, compilation.files[i]);
  });
  for (const std::unique_ptr<Graph>& graph : graphs_) {
    for (const auto& [item, node] : graph->definitions()) {
      places_.emplace(key_of(item), Place{graph.get(), node});
    }
  }
}

DexWeights::~DexWeights() = default;

uint64_t DexWeights::saved_without(std::span<const Item> items) {
  uint64_t bytes = 0;
  for (const Item item : items) {
    const auto found = places_.find(key_of(item));
    if (found != places_.end()) bytes += found->second.graph->release(found->second.node);
  }
  for (const std::unique_ptr<Graph>& graph : graphs_) graph->restore();
  return bytes;
}

}  // namespace dexlab::compiler
