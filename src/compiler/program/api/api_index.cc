#include "compiler/program/api/api_index.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <cassert>
#include <numeric>
#include <queue>

#include "support/hash.h"

namespace dexlab::program {
namespace {

/// Raise the number whenever a database would give another index than before.
constexpr std::string_view kFormat = "dexlab api 2\n";

constexpr uint64_t kLevelMask = 0x7fff;
constexpr uint64_t kRemovedBit = 0x8000;
constexpr uint64_t kKeyMask = ~(kLevelMask | kRemovedBit);

constexpr size_t kBuckets = 1 << 17;
constexpr int kHighestInBucket = 255;
constexpr size_t kUsualSupertypes = 8;

uint64_t bits_of(MemberKey key) { return static_cast<uint64_t>(key); }
size_t top_bits_of(uint64_t hash) { return hash >> 48; }
size_t bucket_of(uint64_t member) { return (member >> 16) % kBuckets; }

template <typename T>
std::span<const T> take(Bytes& rest, size_t count) {
  const std::span items(reinterpret_cast<const T*>(rest.data()), count);
  rest = rest.subspan(items.size_bytes());
  return items;
}

/// Bounded, because the file that holds the index could be overwritten while it is mapped.
template <typename T>
std::span<const T> slice(std::span<const T> items, size_t first, size_t end) {
  return first <= end && end <= items.size() ? items.subspan(first, end - first) : items.first(0);
}

}  // namespace

MemberKey member_key(std::string_view text) {
  const size_t open = std::min(text.find('('), text.size());
  return member_key(text.substr(0, open), descriptor_key(text.substr(open)));
}

uint32_t descriptor_key(std::string_view descriptor) {
  return descriptor.empty() ? 0 : static_cast<uint32_t>(hash_text(descriptor));
}

MemberKey member_key(std::string_view name, uint32_t descriptor) {
  return MemberKey{(hash_text(name) ^ hash_words(descriptor, 0)) & kKeyMask};
}

struct ApiIndex::Header {
  /// Of all the bytes after it.
  uint64_t checksum;
  uint64_t format;
  uint64_t source;
  uint32_t class_count;
  uint32_t member_count;
  uint32_t edge_count;
  uint32_t padding;
};

class ApiIndex::Builder {
 public:
  explicit Builder(std::span<const ApiClass> classes) {
    for (const ApiClass& cls : classes) sorted_.emplace_back(hash_text(cls.name), &cls);
    std::ranges::sort(sorted_);
    for (const auto& [hash, cls] : sorted_) add(hash, *cls);
    add(0, {});
    mark_older_subclasses();
    mark_newest_members();
  }

  std::vector<uint8_t> bytes(uint64_t source) const {
    const Header header{.format = hash_text(kFormat),
                        .source = source,
                        .class_count = static_cast<uint32_t>(classes_.size()),
                        .member_count = static_cast<uint32_t>(members_.size()),
                        .edge_count = static_cast<uint32_t>(edges_.size())};
    std::vector<uint8_t> result;
    for (const Bytes part :
         {raw_bytes(std::span(&header, 1)), raw_bytes(std::span(classes_)),
          raw_bytes(std::span(members_)), raw_bytes(std::span(edges_)), Bytes(newest_)}) {
      result.insert(result.end(), part.begin(), part.end());
    }
    store(result.data(), hash_bytes(Bytes(result).subspan(sizeof header.checksum)));
    return result;
  }

 private:
  void add(uint64_t hash, const ApiClass& from) {
    Class& cls = classes_.emplace_back(Class{.name_hash = hash,
                                             .first_member = static_cast<uint32_t>(members_.size()),
                                             .first_edge = static_cast<uint32_t>(edges_.size()),
                                             .since = static_cast<uint16_t>(from.since)});
    if (from.is_removed) cls.flags |= Class::kRemoved;
    if (from.name == "java/lang/Object") {
      object_ = classes_.size() - 1;
    } else if (from.superclasses.empty()) {
      cls.flags |= Class::kIncomplete;
    }
    for (const ApiEntry& member : from.members) {
      members_.push_back(bits_of(member_key(member.name)) | (member.is_removed ? kRemovedBit : 0) |
                         member.since);
    }
    std::sort(members_.begin() + cls.first_member, members_.end());
    add_edges(cls, from.superclasses);
    superclass_ends_.push_back(edges_.size());
    add_edges(cls, from.interfaces);
  }

  /// An edge that the SDK dropped stays, as it does on devices: StringBuilder still has the methods
  /// of AbstractStringBuilder.
  void add_edges(Class& cls, std::span<const ApiEntry> supertypes) {
    for (const ApiEntry& supertype : supertypes) {
      const uint64_t hash = hash_text(supertype.name);
      const auto found = std::ranges::lower_bound(sorted_, hash, {}, &Named::first);
      if (found == sorted_.end() || found->first != hash) {
        cls.flags |= Class::kIncomplete;
      } else {
        edges_.push_back({static_cast<uint32_t>(found - sorted_.begin()),
                          static_cast<uint32_t>(supertype.since)});
      }
    }
  }

  /// Calls `visit` for `start` and for the classes above it that no earlier walk has seen.
  template <typename EndOfEdges, typename Visit>
  void walk_up(uint32_t start, std::vector<bool>& seen, EndOfEdges end_of_edges, Visit visit) {
    for (std::vector<uint32_t> work = {start}; !work.empty();) {
      const uint32_t next = work.back();
      work.pop_back();
      if (seen[next]) continue;
      seen[next] = true;
      visit(next);
      for (uint32_t i = classes_[next].first_edge; i < end_of_edges(next); ++i) {
        work.push_back(edges_[i].supertype);
      }
    }
  }

  /// The oldest go first, so each class is reached from its oldest subclass.
  void mark_older_subclasses() {
    std::vector<uint32_t> order(sorted_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return classes_[i].since; });
    std::vector<bool> seen(order.size());
    for (const uint32_t start : order) {
      walk_up(
          start, seen, [&](uint32_t i) { return superclass_ends_[i]; },
          [&](uint32_t i) {
            if (classes_[i].since > classes_[start].since) {
              classes_[i].flags |= Class::kHasOlderSubclass;
            }
          });
    }
  }

  void mark_newest_members() {
    std::vector<Edge> late_edges;
    for (uint32_t i = 0; i < sorted_.size(); ++i) {
      raise_members(i, classes_[i].level());
      for (uint32_t edge = classes_[i].first_edge; edge < classes_[i + 1].first_edge; ++edge) {
        if (edges_[edge].since > classes_[i].since) late_edges.push_back(edges_[edge]);
      }
    }
    // An old member is new to a class that gained its holder as a supertype later.
    std::ranges::sort(late_edges, std::greater(), &Edge::since);
    std::vector<bool> seen(sorted_.size());
    if (object_) seen[*object_] = true;
    for (const Edge& edge : late_edges) {
      walk_up(
          edge.supertype, seen, [&](uint32_t i) { return classes_[i + 1].first_edge; },
          [&](uint32_t i) { raise_members(i, static_cast<int>(edge.since)); });
    }
  }

  void raise_members(uint32_t cls, int at_least) {
    for (uint32_t i = classes_[cls].first_member; i < classes_[cls + 1].first_member; ++i) {
      const uint64_t member = members_[i];
      const int own = (member & kRemovedBit) != 0 ? kNeverSure : member & kLevelMask;
      uint8_t& newest = newest_[bucket_of(member)];
      newest = std::min(std::max({own, at_least, int{newest}}), kHighestInBucket);
    }
  }

  using Named = std::pair<uint64_t, const ApiClass*>;
  std::vector<Named> sorted_;
  std::vector<Class> classes_;
  std::vector<uint64_t> members_;
  std::vector<Edge> edges_;
  std::vector<uint8_t> newest_ = std::vector<uint8_t>(kBuckets);
  /// By class: where its edges to interfaces begin.
  std::vector<uint32_t> superclass_ends_;
  std::optional<uint32_t> object_;
};

std::vector<uint8_t> ApiIndex::build(std::span<const ApiClass> classes, uint64_t source) {
  return Builder(classes).bytes(source);
}

std::optional<ApiIndex> ApiIndex::open(Bytes bytes, uint64_t source) {
  if (bytes.size() < sizeof(Header)) return std::nullopt;
  assert(reinterpret_cast<uintptr_t>(bytes.data()) % alignof(Class) == 0);
  const auto header = load<Header>(bytes.data());
  Bytes rest = bytes.subspan(sizeof header);
  const size_t size = (header.class_count * sizeof(Class)) +
                      (header.member_count * sizeof(uint64_t)) +
                      (header.edge_count * sizeof(Edge)) + kBuckets;
  if (header.format != hash_text(kFormat) || header.source != source || header.class_count == 0 ||
      rest.size() != size || header.checksum != hash_bytes(bytes.subspan(sizeof header.checksum))) {
    return std::nullopt;
  }
  ApiIndex index;
  index.classes_ = take<Class>(rest, header.class_count).first(header.class_count - 1);
  index.members_ = take<uint64_t>(rest, header.member_count);
  index.edges_ = take<Edge>(rest, header.edge_count);
  index.newest_ = rest;
  for (const Class& cls : index.classes_) index.has_class_[top_bits_of(cls.name_hash)] = true;
  return index;
}

const ApiIndex::Class* ApiIndex::find(std::string_view name) const {
  const uint64_t hash = hash_text(name);
  if (!has_class_[top_bits_of(hash)]) return nullptr;
  const auto found = std::ranges::lower_bound(classes_, hash, {}, &Class::name_hash);
  return found != classes_.end() && found->name_hash == hash ? &*found : nullptr;
}

std::span<const uint64_t> ApiIndex::members_of(const Class& cls, MemberKey key) const {
  const auto found =
      std::ranges::equal_range(slice(members_, cls.first_member, (&cls + 1)->first_member),
                               bits_of(key), {}, [](uint64_t member) { return member & kKeyMask; });
  return {found.begin(), found.end()};
}

ApiIndex::Member ApiIndex::find(const Class& cls, MemberKey key, int old_enough) const {
  Member result;
  bool is_kept = false;
  // Returns whether the search is over.
  const auto search = [&](const Class& holder, int reached_at) {
    if (holder.is(Class::kIncomplete)) result.is_complete = false;
    for (const uint64_t member : members_of(holder, key)) {
      const int level = std::max<int>(reached_at, member & kLevelMask);
      result.level = std::min(level, result.level.value_or(level));
      is_kept |= (member & kRemovedBit) == 0;
    }
    return is_kept && *result.level <= std::max(old_enough, cls.level());
  };
  if (search(cls, cls.level())) return result;

  // Taking the lowest level first reaches each supertype as early as any path does.
  using Step = std::pair<int, const Class*>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
  tsl::robin_set<const Class*> seen;
  const auto go_up = [&](const Class& from, int level) {
    for (const Edge edge : slice(edges_, from.first_edge, (&from + 1)->first_edge)) {
      if (edge.supertype >= classes_.size()) continue;
      const Class& above = classes_[edge.supertype];
      const int reached_at = std::max<int>(level, edge.since);
      // Most edges lead to Object, which needs no place in the queue, as nothing is above it.
      if (above.first_edge == (&above + 1)->first_edge) {
        search(above, reached_at);
      } else {
        steps.emplace(reached_at, &above);
      }
    }
  };
  for (go_up(cls, cls.level()); !steps.empty();) {
    const auto [level, next] = steps.top();
    steps.pop();
    if (seen.empty()) seen.reserve(kUsualSupertypes);
    if (!seen.insert(next).second) continue;
    if (search(*next, level)) break;
    go_up(*next, level);
  }
  // A member that one class dropped has only moved, if a supertype still has it.
  if (result.level && !is_kept) result.level = kNeverSure;
  return result;
}

ApiIndex::Member ApiIndex::find_declared(const Class& cls, MemberKey key) const {
  const std::span<const uint64_t> found = members_of(cls, key);
  if (found.empty()) return {.is_complete = !cls.is(Class::kIncomplete)};
  if ((found[0] & kRemovedBit) != 0) return {kNeverSure};
  return {std::max<int>(cls.level(), found[0] & kLevelMask)};
}

bool ApiIndex::may_be_newer(MemberKey key, int level) const {
  return newest_[bucket_of(bits_of(key))] > std::min(level, kHighestInBucket - 1);
}

}  // namespace dexlab::program
