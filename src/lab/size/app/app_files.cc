#include "lab/size/app/app_files.h"

#include <algorithm>

#include "formats/archive/zip_format.h"
#include "formats/archive/zip_structure.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool is_table(const AppFile& file) {
  if (file.content != Content::kResources) return false;
  return file.path == "resources.arsc" || file.path == "resources.pb" ||
         (file.path.starts_with("res/values") && file.path.ends_with(".xml"));
}

android::ResourceTable read_table(const AppFile& file, Bytes bytes, std::string_view origin,
                                  uint32_t wanted_id) {
  if (file.path == "resources.arsc") return android::read_binary_table(bytes, origin, wanted_id);
  if (file.path == "resources.pb") return android::read_proto_table(bytes, origin, wanted_id);
  const std::string folder = file.path.substr(0, file.path.rfind('/'));
  const size_t dash = folder.find('-');
  return android::read_values_xml(bytes, origin, dash == kNone ? "" : folder.substr(dash + 1));
}

void add_structure(const Archive& archive, const std::string& prefix, int64_t bytes,
                   std::vector<AppFile>& files) {
  const auto add = [&](const std::string& name, Sizes sizes) {
    files.push_back({prefix + name, name, archive.module, Content::kZip, sizes});
  };
  const std::optional<ZipStructure> structure = read_structure(*archive.reader, archive.bytes);
  if (!structure) {
    if (bytes < 0) fail("{}: its entries overlap", archive.reader->origin());
    add("(zip structure)", {bytes, bytes, bytes});
    files.back().fault =
        archive.reader->origin() + ": its entries overlap, or the header of one is damaged";
    return;
  }
  for (const auto& [kind, text] : {std::pair("headers", &structure->headers),
                                   {"directory", &structure->directory},
                                   {"signing block", &structure->signing_block},
                                   {"padding", &structure->padding}}) {
    if (text->empty()) continue;
    add(fmt::format("(zip structure: {})", kind),
        {std::ssize(*text), std::ssize(*text), deflated_size(as_bytes(*text))});
  }
}

std::vector<AppFile> list_files(const Build& build) {
  std::vector<AppFile> files;
  for (const Archive& archive : build.archives()) {
    const std::string prefix = build.archives().size() > 1 ? archive.name + "!" : "";
    for (const ZipEntry& entry : archive.reader->entries()) {
      if (entry.is_directory()) continue;
      const auto stored = static_cast<int64_t>(entry.stored_size);
      files.push_back({.name = prefix + std::string(entry.name),
                       .path = std::string(archive.layout.path_in_module(entry.name)),
                       .module = build.module_of(archive, entry),
                       .content = archive.layout.content_of(entry.name),
                       .sizes = {stored, static_cast<int64_t>(entry.size), stored},
                       .archive = &archive,
                       .entry = &entry});
    }
    add_structure(archive, prefix, build.modules()[archive.module][Content::kZip].stored, files);
  }
  for (const LooseFile& file : build.loose_files()) {
    const int64_t size = std::ssize(file.bytes);
    const int64_t download = build.is_output() ? size : deflated_size(file.bytes);
    files.push_back({file.name, file.name, file.module, file.content, {size, size, download}});
  }
  return files;
}

class FileReader {
 public:
  explicit FileReader(FileDetail detail) : detail_(detail) {}

  void read(std::vector<AppFile>& files) {
    // A manifest can name a string that only its table has.
    read_some(files, [](const AppFile& file) { return file.is_manifest(); });
    for (const AppFile& file : files) {
      if (file.manifest) wanted_ids_[file.module] = file.manifest->version_name_id;
    }
    read_some(files, [&](const AppFile& file) {
      return !file.is_manifest() &&
             (file.entry->method == zip::kStored || wants_table(file) || wants_sections(file));
    });
    std::map<size_t, std::string> texts;
    for (const AppFile& file : files) {
      if (file.table && !file.table->wanted_text.empty()) {
        texts[file.module] = file.table->wanted_text;
      }
    }
    for (AppFile& file : files) {
      if (file.manifest && texts.contains(file.module)) {
        file.manifest->version_name = texts[file.module];
      }
    }
  }

 private:
  uint32_t wanted_id(const AppFile& file) const {
    const auto found = wanted_ids_.find(file.module);
    return found == wanted_ids_.end() ? 0 : found->second;
  }
  bool wants_table(const AppFile& file) const {
    return is_table(file) && (detail_.tables || wanted_id(file) != 0);
  }
  bool wants_sections(const AppFile& file) const {
    return detail_.sections && file.content == Content::kNativeLibraries;
  }

  void read_some(std::vector<AppFile>& files, FunctionRef<bool(const AppFile&)> is_wanted) const {
    std::vector<AppFile*> chosen;
    std::map<const Archive*, uint64_t> inflated;
    for (AppFile& file : files) {
      if (file.entry == nullptr || !is_wanted(file)) continue;
      chosen.push_back(&file);
      file.archive->reader->check_expansion(inflated[file.archive] += file.entry->size);
    }
    std::ranges::stable_sort(chosen, std::greater(),
                             [](const AppFile* file) { return file->entry->size; });
    std::vector<Arena> arenas(default_thread_count());
    parallel_for(chosen.size(), arenas.size(), [&](size_t i, unsigned worker) {
      try {
        read_one(*chosen[i], arenas[worker]);
      } catch (const Error& error) {
        // Its size is known all the same, and Android ignores much that is damaged.
        chosen[i]->fault = error.what();
      }
      arenas[worker].reset();
    });
  }

  void read_one(AppFile& file, Arena& arena) const {
    const std::string origin = file.archive->reader->origin_of(*file.entry);
    const Bytes bytes = file.archive->reader->read(*file.entry, arena);
    if (file.entry->method == zip::kStored) file.sizes.download = deflated_size(bytes);
    if (file.is_manifest()) {
      file.manifest = std::make_unique<android::Manifest>(android::read_manifest(bytes, origin));
    } else if (wants_table(file)) {
      file.table = std::make_unique<android::ResourceTable>(
          read_table(file, bytes, origin, wanted_id(file)));
    } else if (wants_sections(file) && elf::has_elf_magic(bytes)) {
      file.sections = elf::read_sections(bytes, origin);
    }
  }

  FileDetail detail_;
  std::map<size_t, uint32_t> wanted_ids_;
};

}  // namespace

bool AppFile::is_manifest() const {
  return content == Content::kResources &&
         (path == "AndroidManifest.xml" || path == "manifest/AndroidManifest.xml");
}

std::string_view AppFile::abi() const {
  if (content != Content::kNativeLibraries) return {};
  const size_t start = path.find('/') + 1;
  const size_t end = path.find('/', start);
  return end == kNone ? "" : std::string_view(path).substr(start, end - start);
}

std::vector<AppFile> read_app_files(const Build& build, FileDetail detail) {
  std::vector<AppFile> files = list_files(build);
  FileReader(detail).read(files);
  return files;
}

}  // namespace dexlab::size
