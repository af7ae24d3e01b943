// Bump allocation for objects that die together. One thread uses an arena at a time.
#pragma once

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <vector>

#include "support/bytes.h"
#include "support/pages.h"

namespace dexlab {

class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// Uninitialised room for `count` objects, aligned to 8 bytes.
  template <typename T>
  std::span<T> allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    const size_t size = align_up(count * sizeof(T), 8);
    if (size > static_cast<size_t>(end_ - next_)) [[unlikely]]
      return {reinterpret_cast<T*>(allocate_in_new_block(size)), count};
    next_ += size;
    return {reinterpret_cast<T*>(next_ - size), count};
  }

  template <typename T>
  std::span<T> array(size_t count, const T& value = T()) {
    const std::span<T> items = allocate<T>(count);
    std::uninitialized_fill(items.begin(), items.end(), value);
    return items;
  }

  template <typename T>
  T* make(const T& value = T()) {
    return new (allocate<T>(1).data()) T(value);
  }

  template <typename Range>
  auto copy(const Range& from) {
    using T = std::remove_cvref_t<decltype(*std::begin(from))>;
    const std::span<T> items = allocate<T>(std::size(from));
    std::uninitialized_copy(std::begin(from), std::end(from), items.begin());
    return items;
  }

  template <typename T>
  std::span<T> list(std::initializer_list<T> items) {
    return copy(items);
  }

  std::string_view copy_text(std::string_view text) { return as_text(copy(as_bytes(text))); }

  /// Ends the life of every object, and keeps the memory for the next ones.
  void reset() {
    if (blocks_.size() > 1) set_blocks_aside();
    if (!blocks_.empty()) next_ = blocks_[0].data();
  }

 private:
  uint8_t* allocate_in_new_block(size_t size);
  void set_blocks_aside();

  uint8_t* next_ = nullptr;
  uint8_t* end_ = nullptr;
  /// The last is the one in use.
  std::vector<Pages> blocks_;
  /// Those that were in use before the last reset(), newest first.
  std::vector<Pages> spare_blocks_;
};

/// A growing list that lives in an arena. Copies share their items.
template <typename T>
class ArenaVector {
 public:
  ArenaVector() = default;
  explicit ArenaVector(std::span<T> items)
      : items_(items.data()), size_(items.size()), capacity_(items.size()) {}

  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T* data() const { return items_; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const {
    assert(index < size_);
    return items_[index];
  }
  T& front() const { return (*this)[0]; }
  T& back() const { return (*this)[size_ - 1]; }
  std::span<T> span() const { return {items_, size_}; }

  void reserve(Arena& arena, size_t capacity) {
    if (capacity <= capacity_) return;
    T* larger = arena.allocate<T>(capacity).data();
    std::uninitialized_copy(begin(), end(), larger);
    items_ = larger;
    capacity_ = capacity;
  }

  T& push_back(Arena& arena, const T& item) {
    if (size_ == capacity_) [[unlikely]]
      grow(arena);
    return *new (items_ + size_++) T(item);
  }

  void insert(Arena& arena, size_t index, const T& item) {
    push_back(arena, item);
    std::rotate(begin() + index, end() - 1, end());
  }

  void pop_back() { --size_; }
  void truncate(size_t size) { size_ = size; }
  void clear() { size_ = 0; }
  void erase(size_t index) {
    size_ = std::copy(begin() + index + 1, end(), begin() + index) - begin();
  }

  template <typename Predicate>
  void erase_if(Predicate predicate) {
    size_ = std::remove_if(begin(), end(), predicate) - begin();
  }

 private:
  /// Out of line, so that push_back() is small enough to be inlined.
  [[gnu::noinline]] void grow(Arena& arena) { reserve(arena, (2 * size_) + 4); }

  T* items_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace dexlab
