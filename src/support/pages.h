// Uninitialised memory for arenas and output buffers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace dexlab {

/// All but small blocks lie in huge pages: page faults would otherwise be a third of a merge's
/// time.
class Pages {
 public:
  Pages() = default;
  explicit Pages(size_t least_size);
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(is_in_slab_, other.is_in_slab_);
    return *this;
  }
  ~Pages();

  uint8_t* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  uint8_t* data_ = nullptr;
  size_t size_ = 0;
  bool is_in_slab_ = false;
};

/// Gives back to the system what was freed and is still held for later.
void release_free_memory();

}  // namespace dexlab
