#include "compiler/program/jar_index.h"

#include "compiler/program/inputs.h"
#include "formats/classfile/read/reader.h"
#include "formats/dex/read/file.h"
#include "support/files/mapped_file.h"
#include "support/hash.h"
#include "support/platform/file.h"

namespace dexlab::classfile {
namespace {

uint32_t hash_name(std::string_view name) { return static_cast<uint32_t>(hash_text(name)) | 1; }

}  // namespace

JarIndex::Name::Name(std::string text) : text(std::move(text)), hash(hash_name(this->text)) {}

std::optional<JarIndex> JarIndex::of(Bytes jar, const std::string& origin) {
  if (has_class_magic(jar) || dex::has_dex_magic(jar) || !ZipReader::is_zip(jar)) return {};
  return of(ZipReader::without_entries(jar, origin));
}

std::optional<JarIndex> JarIndex::of_file(Bytes jar, const std::string& path) {
  // A smaller file was read whole, and is not mapped.
  constexpr size_t kSmall = 32 << 10;
  if (jar.size() <= kSmall) return of(jar, path);
  const platform::File file = platform::File::open_without_waiting(path);
  ByteBuffer buffer;
  if (const auto archive =
          file.is_open() ? ZipReader::with_directory_read(jar, file, path, buffer) : std::nullopt) {
    return of(*archive);
  }
  std::optional<JarIndex> index = of(jar, path);
  // The directories of a long path would otherwise be most of a small compilation's memory.
  if (index) release_pages(jar);
  return index;
}

std::optional<JarIndex> JarIndex::of(const ZipReader& archive) {
  std::vector<Slot> classes;
  classes.reserve(archive.directory_size() / 64);
  uint64_t size = 0;
  for (uint64_t offset = 0; offset < archive.directory_size();) {
    const uint64_t start = offset;
    const ZipEntry entry = archive.read_record(offset);
    const std::optional<Resource::Kind> kind = kind_by_name(entry.name);
    if (kind == Resource::Kind::kDex || suggests_packaging(entry) || start > UINT32_MAX) return {};
    if (!kind) continue;
    classes.push_back({hash_name(entry.name), static_cast<uint32_t>(start)});
    size += std::min(entry.size, ZipReader::kMaxEntrySize);
  }
  archive.check_expansion(size);

  JarIndex index;
  index.slots_.resize(classes.size() + (classes.size() / 2) + 1);
  for (const Slot& added : classes) {
    size_t slot = index.first_slot(added.hash);
    while (index.slots_[slot].hash != 0) slot = index.next_slot(slot);
    index.slots_[slot] = added;
  }
  return index;
}

std::optional<Bytes> JarIndex::read(const Name& name, Bytes jar, const std::string& origin,
                                    Arena& arena) const {
  for (size_t slot = first_slot(name.hash); slots_[slot].hash != 0; slot = next_slot(slot)) {
    if (slots_[slot].hash != name.hash) continue;
    const ZipReader archive = ZipReader::without_entries(jar, origin);
    uint64_t offset = slots_[slot].offset;
    const ZipEntry entry = archive.read_record(offset);
    if (entry.name == name.text) return archive.read(entry, arena);
  }
  return std::nullopt;
}

}  // namespace dexlab::classfile
