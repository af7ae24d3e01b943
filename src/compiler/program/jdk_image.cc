#include "compiler/program/jdk_image.h"

#include <algorithm>
#include <array>

namespace dexlab::classfile {
namespace {

struct ImageHeader {
  uint32_t magic;
  uint32_t version;
  uint32_t flags;
  uint32_t resource_count;
  uint32_t table_length;
  uint32_t locations_size;
  uint32_t strings_size;
};

constexpr uint32_t kImageMagic = 0xcafedada;
constexpr uint32_t kHashMultiplier = 0x01000193;

/// What a location can say about a resource.
enum Attribute : uint8_t {
  kEnd,
  kModule,
  kParent,
  kBase,
  kExtension,
  kOffset,
  kCompressedSize,
  kSize
};

uint32_t image_hash(std::string_view name, uint32_t seed) {
  for (const uint8_t byte : as_bytes(name)) seed = (seed * kHashMultiplier) ^ byte;
  return seed & 0x7fffffff;
}

}  // namespace

JdkImage::JdkImage(Bytes bytes, std::string path)
    : path_(std::move(path)), bytes_(bytes), file_(platform::File::open(path_)) {
  if (!file_.is_open()) fail_with_errno(path_, "open");
  const auto header = at(0).read<ImageHeader>();
  if (header.magic != kImageMagic || header.version >> 16 != 1 || header.table_length == 0) {
    fail("{}: not a JDK image of a known version", path_);
  }
  table_length_ = header.table_length;
  locations_ = sizeof header + (8 * uint64_t{table_length_});
  strings_ = locations_ + header.locations_size;
  resources_ = strings_ + header.strings_size;
}

std::string_view JdkImage::string_at(uint64_t offset) const {
  ByteReader reader = at(strings_ + offset);
  const std::string_view rest = as_text(reader.bytes(reader.remaining()));
  return rest.substr(0, rest.find('\0'));
}

uint32_t JdkImage::table_entry(uint64_t index) const {
  return at(sizeof(ImageHeader) + (4 * index)).u32();
}

JdkImage::Location JdkImage::location_in(uint32_t slot) const {
  ByteReader reader = at(locations_ + table_entry(uint64_t{table_length_} + slot));
  Location location{};
  for (uint8_t head = reader.u8(); head >> 3 != kEnd; head = reader.u8()) {
    for (const uint8_t byte : reader.bytes((head & 7) + 1))
      location[head >> 3] = location[head >> 3] << 8 | byte;
  }
  return location;
}

std::string JdkImage::name_of(const Location& location) const {
  std::string name;
  const auto append = [&](Attribute part, std::string_view before, std::string_view after) {
    const std::string_view text = string_at(location[part]);
    if (!text.empty()) name.append(before).append(text).append(after);
  };
  append(kModule, "/", "/");
  append(kParent, "", "/");
  append(kBase, "", "");
  append(kExtension, ".", "");
  return name;
}

Bytes JdkImage::content_of(const Location& location) const {
  if (location[kCompressedSize] != 0) {
    fail("{}: a compressed image cannot be a library; use a full JDK or android.jar", path_);
  }
  return at(resources_ + location[kOffset]).bytes(location[kSize]);
}

Bytes JdkImage::find(std::string_view full_name) const {
  // The first table gives either the slot itself, negated, or the seed of a second hash.
  const uint32_t redirect = table_entry(image_hash(full_name, kHashMultiplier) % table_length_);
  if (redirect == 0) return {};
  const Location location = location_in(static_cast<int32_t>(redirect) < 0
                                            ? ~redirect
                                            : image_hash(full_name, redirect) % table_length_);
  // A perfect hash sends absent names to some slot too.
  return name_of(location) == full_name ? content_of(location) : Bytes();
}

void JdkImage::for_each_class(FunctionRef<void(std::string_view, Bytes)> visit) {
  for (uint32_t slot = 0; slot < table_length_; ++slot) {
    const Location location = location_in(slot);
    if (string_at(location[kExtension]) != "class" || string_at(location[kParent]).empty())
      continue;
    const std::string name = name_of(location);
    visit(copies_.copy_text(name.substr(name.find('/', 1) + 1)), content_of(location));
  }
}

/// Not through the mapping: each touch of that would keep many pages in memory.
Bytes JdkImage::copy(Bytes resource) {
  const std::lock_guard<std::mutex> lock(copies_mutex_);
  const std::span<uint8_t> content = copies_.allocate<uint8_t>(resource.size());
  const std::optional<size_t> count = file_.read_at(resource.data() - bytes_.data(), content);
  if (!count) fail_with_errno(path_, "read");
  return content.first(*count);
}

Bytes JdkImage::find_class(std::string_view name) {
  std::string package(name.substr(0, name.rfind('/')));
  std::ranges::replace(package, '/', '.');
  // A package's entry has flags and a name for each module that has the package.
  for (ByteReader modules(find("/packages/" + package), path_); !modules.at_end();) {
    modules.skip(4);
    const Bytes found = find(fmt::format("/{}/{}", string_at(modules.u32()), name));
    if (!found.empty()) return copy(found);
  }
  return {};
}

}  // namespace dexlab::classfile
