#include "support/files/mapped_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>

#include "support/error.h"
#include "support/files/regular_file.h"

namespace dexlab {

/// Regions are used again but never freed, so that a signal handler can walk their list.
struct MappedFile::Region {
  std::atomic<uint8_t*> data = nullptr;
  std::atomic<size_t> size = 0;
  std::atomic<bool> is_whole = true;
  Region* next = nullptr;
  Region* next_unused = nullptr;
};

namespace {

using Region = MappedFile::Region;

std::mutex regions_mutex;
std::atomic<Region*> regions = nullptr;
Region* unused_regions = nullptr;
struct sigaction earlier_action {};
size_t page_size = 0;

Region* region_at(const void* address) {
  for (Region* region = regions; region != nullptr; region = region->next) {
    const auto start = reinterpret_cast<uintptr_t>(region->data.load());
    if (start != 0 && reinterpret_cast<uintptr_t>(address) - start < region->size) return region;
  }
  return nullptr;
}

/// Reading a page that its file no longer has raises SIGBUS. Zeros take the place of the rest.
void on_bus_error(int number, siginfo_t* info, void*) {
  if (Region* region = info->si_code > 0 ? region_at(info->si_addr) : nullptr) {
    region->is_whole = false;
    const size_t kept = (static_cast<uint8_t*>(info->si_addr) - region->data) & ~(page_size - 1);
    if (mmap(region->data + kept, region->size - kept, PROT_READ,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
      return;
    }
  }
  sigaction(number, &earlier_action, nullptr);
  raise(number);
}

Region* new_region() {
  const std::lock_guard<std::mutex> lock(regions_mutex);
  if (unused_regions != nullptr) return std::exchange(unused_regions, unused_regions->next_unused);
  if (regions == nullptr) {
    page_size = sysconf(_SC_PAGESIZE);
    struct sigaction action {};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &earlier_action);
  }
  return regions = new Region{.next = regions};
}

}  // namespace

MappedFile::MappedFile(const std::string& path) {
  const auto [file, size] = open_regular_file(path);
  if (size == 0) return;
  void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.handle(), 0);
  if (data == MAP_FAILED && errno == ENOMEM) throw std::bad_alloc();
  if (data == MAP_FAILED) fail_with_errno(path, "read");
  region_ = new_region();
  region_->is_whole = true;
  region_->size = size;
  region_->data = static_cast<uint8_t*>(data);
}

MappedFile::~MappedFile() {
  if (region_ == nullptr) return;
  munmap(region_->data.exchange(nullptr), region_->size);
  const std::lock_guard<std::mutex> lock(regions_mutex);
  region_->next_unused = std::exchange(unused_regions, region_);
}

Bytes MappedFile::bytes() const {
  return region_ == nullptr ? Bytes() : Bytes(region_->data.load(), region_->size.load());
}

bool MappedFile::is_whole() const { return region_ == nullptr || region_->is_whole; }

void release_pages(Bytes bytes) {
  if (const Region* region = region_at(bytes.data())) {
    const size_t start = (bytes.data() - region->data) & ~(page_size - 1);
    madvise(region->data + start, bytes.size(), MADV_DONTNEED);
  }
}

}  // namespace dexlab
