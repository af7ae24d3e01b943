#include "compiler/driver/output/resource_archive.h"

#include <set>

#include "compiler/driver/shrink/services.h"
#include "formats/dex/read/file.h"
#include "support/error.h"
#include "support/hash.h"

namespace dexlab::compiler {
namespace {

/// Of the names and checksums of an archive's resources.
class Seal {
 public:
  void add(std::string_view name, uint32_t crc) { entries_ += fmt::format("{:x} {}\n", crc, name); }
  std::string comment() const {
    return fmt::format("dexlab-r8 resources {:016x}", hash_text(entries_));
  }

 private:
  std::string entries_;
};

/// Whoever unpacks the output could be made to write outside their directory.
bool leads_outside(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return ("/" + name + "/").find("/../") != std::string::npos;
}

bool is_copied(const OutputResource& resource) {
  return resource.source != nullptr && resource.source->archive != nullptr;
}

}  // namespace

std::string add_resources(Compilation& compilation, std::span<const OutputResource> resources,
                          ZipWriter& zip) {
  if (resources.empty()) return {};
  std::vector<DeflatedEntry> deflated(resources.size());
  PerWorker<Arena> scratch(compilation);
  PerWorker<Deflater> deflaters(compilation);
  compilation.for_each("Pack resources", resources.size(), [&](size_t i, const auto& worker) {
    const OutputResource& resource = resources[i];
    if (leads_outside(resource.name)) {
      fail("{}: a resource's name may not lead out of its archive", resource.origin());
    }
    Arena& arena = scratch.get(worker);
    arena.reset();
    // An entry that is only copied is loaded too, so that damage is found here and not on a device.
    const Bytes content = resource.load(arena);
    if (!is_copied(resource) && !content.empty()) {
      deflated[i] = deflaters.get(worker).deflate(content);
    }
  });

  Seal seal;
  for (size_t i = 0; i < resources.size(); ++i) {
    const OutputResource& resource = resources[i];
    if (is_copied(resource)) {
      zip.copy(resource.name, *resource.source->archive, *resource.source->entry);
    } else if (deflated[i].size == 0) {
      zip.add(resource.name, {});
    } else {
      zip.add_deflated(resource.name, deflated[i]);
    }
    seal.add(resource.name, is_copied(resource) ? resource.source->entry->crc : deflated[i].crc);
  }
  return seal.comment();
}

bool is_shrunk_archive(const Compilation& compilation, const ZipReader& archive, Bytes bytes) {
  Seal seal;
  for (const ZipEntry& entry : archive.entries()) {
    if (dex::multidex_number(entry.name) == 0) seal.add(entry.name, entry.crc);
  }
  // An archive ends with its comment.
  if (as_text(bytes).ends_with(seal.comment())) return true;
  if (archive.find("classes.dex") == nullptr) return false;

  std::set<std::pair<std::string_view, uint32_t>> inputs;
  for (const classfile::DataFile& file : compilation.data_resources->files) {
    if (file.entry != nullptr) inputs.emplace(file.name, file.entry->crc);
  }
  return std::ranges::all_of(archive.entries(), [&](const ZipEntry& entry) {
    return dex::multidex_number(entry.name) != 0 || inputs.contains({entry.name, entry.crc}) ||
           is_service_file(entry.name) || entry.name.ends_with(".kotlin_module");
  });
}

}  // namespace dexlab::compiler
