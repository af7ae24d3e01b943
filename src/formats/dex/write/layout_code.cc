#include "formats/dex/write/jumbo_strings.h"
#include "formats/dex/write/layout.h"
#include "formats/dex/write/shared_items.h"
#include "support/error.h"

namespace dexlab::dex {
namespace {

/// Debug info follows the code that points to it, so it is gathered aside. Until the code is all
/// written, a code item holds one more than its debug info's offset in that side buffer.
class CodeSection {
 public:
  CodeSection(Layout& layout, bool share_code)
      : layout_(layout),
        out_(layout.out),
        start_(out_.size()),
        share_code_(share_code),
        has_jumbo_strings_(layout.index.ids(IndexKind::kString).size() > 0x10000) {}

  void add(PlacedMember<Method>& placed) {
    const Code& code = with_reachable_strings(*placed.member->code);
    uint32_t debug_offset = 0;
    if (!code.debug.program.empty()) {
      debug_offset =
          1 + debug_items_.add([&] { ItemEncoder(layout_.index, debug_).debug_info(code.debug); });
    }
    const auto write = [&] { layout_.encoder().code(code, debug_offset); };
    if (share_code_ && !code.has_invoke_super) {
      placed.code_offset = shared_code_.add(write);
    } else {
      out_.align(4);
      placed.code_offset = out_.size();
      write();
    }
    if (items_.empty() || placed.code_offset > items_.back().offset) {
      items_.push_back(
          {placed.code_offset, static_cast<uint32_t>(out_.size() - placed.code_offset)});
    } else {
      ++item_at(placed.code_offset).further_users;
      any_shared_ = true;
    }
  }

  void finish() {
    if (any_shared_) move_shared_items_last();
    const auto debug_start = static_cast<uint32_t>(out_.size());
    for (const Item& item : items_) {
      uint8_t* field = out_.data() + item.offset + offsetof(CodeItemHeader, debug_info_offset);
      if (const auto offset = load<uint32_t>(field)) store(field, debug_start + offset - 1);
    }
    out_.append(debug_.bytes());
    layout_.add_section(ItemType::kCode, items_.size(), start_);
    layout_.add_section(ItemType::kDebugInfo, debug_items_.count(), debug_start);
  }

 private:
  struct Item {
    uint32_t offset;
    uint32_t size;
    uint32_t further_users = 0;
    uint32_t new_offset = 0;
  };

  Item& item_at(uint32_t offset) {
    return *std::ranges::lower_bound(items_, offset, {}, &Item::offset);
  }

  Code with_reachable_strings(const Code& code) {
    const auto needs_jumbo = [&](StringId id) { return layout_.index.of(id) > 0xffff; };
    const auto is_out_of_reach = [&](const Relocation& place) {
      return place.kind == IndexKind::kString && place.jumbo == 0 &&
             needs_jumbo(StringId{place.id});
    };
    if (!has_jumbo_strings_ || std::ranges::none_of(code.relocations, is_out_of_reach)) return code;
    return widen_string_loads(code, needs_jumbo, layout_.scratch);
  }

  /// The most used items end up together, on few pages.
  void move_shared_items_last() {
    std::vector<Item*> order;
    order.reserve(items_.size());
    for (Item& item : items_) order.push_back(&item);
    std::ranges::stable_sort(order, {}, &Item::further_users);

    ByteBuffer old;
    old.append(out_.bytes().subspan(start_));
    out_.truncate(start_);
    for (Item* item : order) {
      out_.align(4);
      item->new_offset = out_.size();
      out_.append(old.bytes().subspan(item->offset - start_, item->size));
    }
    for (const PlacedClass& placed : layout_.classes) {
      for (PlacedMember<Method>& method : placed.methods) {
        if (method.code_offset != 0) method.code_offset = item_at(method.code_offset).new_offset;
      }
    }
    for (Item& item : items_) item.offset = item.new_offset;
  }

  Layout& layout_;
  ByteBuffer& out_;
  const size_t start_;
  const bool share_code_;
  const bool has_jumbo_strings_;
  bool any_shared_ = false;
  std::vector<Item> items_;
  SharedItems shared_code_{out_, 4};
  ByteBuffer debug_;
  SharedItems debug_items_{debug_};
};

}  // namespace

void write_codes(Layout& layout, bool share_code) {
  CodeSection section(layout, share_code);
  for (const PlacedClass& placed : layout.classes) {
    for (PlacedMember<Method>& method : placed.methods) {
      try {
        if (method.member->code != nullptr) section.add(method);
      } catch (const Error& error) {
        fail("{}: {}: {}", placed.cls->origin, layout.symbols().describe(method.member->id),
             error.what());
      }
    }
  }
  section.finish();
}

}  // namespace dexlab::dex
