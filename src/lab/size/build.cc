#include "lab/size/build.h"

#include <algorithm>
#include <filesystem>

#include "lab/size/archive_layout.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLooseModule = "(DEX files)";

/// In a folder only the name can tell a build's files from the rest without reading them all.
bool may_hold_dex(std::string_view name) {
  return std::ranges::any_of(std::array{".dex", ".apk", ".apks", ".aab", ".zip", ".jar"},
                             [&](const char* extension) { return has_extension(name, extension); });
}

std::vector<const ZipEntry*> files_in_order(const ZipReader& archive, std::string_view extension) {
  std::vector<const ZipEntry*> files;
  for (const ZipEntry& entry : archive.entries()) {
    if (has_extension(entry.name, extension)) files.push_back(&entry);
  }
  std::ranges::stable_sort(files, natural_less, &ZipEntry::name);
  return files;
}

}  // namespace

Build::Build(std::span<const std::string> paths, Expect expect) : arenas_(default_thread_count()) {
  files_.blame_changes([&] { add_paths(paths, expect); });
}

void Build::add_paths(std::span<const std::string> paths, Expect expect) {
  for (const std::string& path : paths) {
    std::error_code reported_on_opening;
    if (fs::is_directory(path, reported_on_opening)) {
      add_folder(path);
    } else if (const Bytes bytes = files_.open(path);
               !add_file(bytes, path, path) && expect == Expect::kDex) {
      const std::string_view content = as_text(bytes);
      if (content.empty()) fail("{}: the file is empty", path);
      if (!content.starts_with("\xca\xfe\xba\xbe")) fail("{}: not a DEX file or an archive", path);
      fail("{}: a class file, not DEX; compile it with dexlab-d8 first", path);
    }
  }
  if (code_.empty() && expect == Expect::kDex) {
    const std::string subject = paths.size() == 1 ? paths[0] + ": holds" : "the inputs hold";
    if (has_class_files_) fail("{} class files but no DEX; compile with dexlab-d8 first", subject);
    if (!other_.empty()) fail("{} no DEX code, only {}", subject, other_.front().name);
    fail("{} no DEX", subject);
  }
  open_code();
}

void Build::add_folder(const std::string& path) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator next(path, error), end; !error && next != end;
       next.increment(error)) {
    const std::string& file = next->path().native();
    has_class_files_ |= file.ends_with(".class");
    if (may_hold_dex(file) && next->is_regular_file()) files.push_back(file);
  }
  if (error) fail("{}: cannot list: {}", path, error.message());
  std::ranges::sort(files, natural_less);
  for (const std::string& file : files) {
    const bool known = add_file(files_.open(file), file, fs::path(file).lexically_relative(path));
    if (!known && has_extension(file, ".dex")) fail("{}: not a DEX file", file);
  }
}

bool Build::add_file(Bytes bytes, const std::string& path, const std::string& name) {
  if (dex::has_dex_magic(bytes)) {
    if (!loose_module_) loose_module_ = module_named(kLooseModule, modules_.size());
    modules_[*loose_module_][Content::kCode].add({1, std::ssize(bytes), std::ssize(bytes)});
    unread_code_.push_back(
        {.target = &code_.emplace_back(DexEntry{name, path, *loose_module_, bytes})});
    return true;
  }
  if (!ZipReader::is_zip(bytes)) return false;
  add_archive(bytes, path, fs::path(path).filename(), /*nested=*/false);
  return true;
}

void Build::add_archive(Bytes bytes, const std::string& origin, const std::string& name,
                        bool nested) {
  const ZipReader& archive = archives_.emplace_back(bytes, origin);
  if (!nested) {
    outermost_ = &archive;
    wanted_bytes_ = 0;
  }
  if (nested || !ArchiveLayout(archive).is_apk_set()) {
    add_entries(archive, name, std::ssize(bytes));
    return;
  }
  for (const ZipEntry* apk : files_in_order(archive, ".apk")) {
    if (apk->name.starts_with("__MACOSX/")) continue;
    want(*apk);
    add_archive(archive.read(*apk, arenas_.front()), archive.origin_of(*apk),
                std::string(apk->name), /*nested=*/true);
  }
}

size_t Build::module_named(std::string_view name, size_t first) {
  for (size_t i = first; i < modules_.size(); ++i) {
    if (modules_[i].name == name) return i;
  }
  modules_.push_back({.name = std::string(name)});
  return modules_.size() - 1;
}

void Build::add_entries(const ZipReader& archive, const std::string& name, int64_t length) {
  const ArchiveLayout layout(archive);
  const size_t whole = module_named(name, modules_.size());
  const auto module_of = [&](const ZipEntry& entry) {
    const std::string_view module = layout.module_of(entry.name);
    return module.empty() ? whole : module_named(module, whole + 1);
  };

  int64_t structure = length;
  for (const ZipEntry& entry : archive.entries()) {
    if (entry.is_directory()) continue;
    if (entry.stored_size > static_cast<uint64_t>(length) || entry.size > uint64_t{1} << 40) {
      fail("{}: the entry's size is impossible", archive.origin_of(entry));
    }
    const ContentSize size{1, static_cast<int64_t>(entry.stored_size),
                           static_cast<int64_t>(entry.size)};
    const size_t module = module_of(entry);
    modules_[module][layout.content_of(entry.name)].add(size);
    structure -= size.stored;
    has_class_files_ |= entry.name.ends_with(".class") || entry.name == "classes.jar";
  }
  modules_[whole][Content::kZip] = {0, structure, structure};

  for (const ZipEntry* entry : files_in_order(archive, ".dex")) {
    want(*entry);
    const bool is_code = layout.content_of(entry->name) == Content::kCode;
    DexEntry& target = (is_code ? code_ : other_)
                           .emplace_back(DexEntry{std::string(entry->name),
                                                  archive.origin_of(*entry), module_of(*entry)});
    (is_code ? unread_code_ : unread_other_).push_back({&archive, entry, &target});
  }
}

void Build::want(const ZipEntry& entry) {
  wanted_bytes_ += std::min(entry.size, ZipReader::kMaxEntrySize);
  outermost_->check_expansion(wanted_bytes_);
}

void Build::open_code() {
  // Inflating is nearly all the work, and one file is often half of it: start that one first.
  std::ranges::stable_sort(unread_code_, std::greater(), [](const Packed& packed) {
    return packed.entry == nullptr ? 0 : packed.entry->size;
  });
  parallel_for(unread_code_.size(), arenas_.size(), [&](size_t i, unsigned worker) {
    const auto [archive, entry, target] = unread_code_[i];
    target->bytes = archive != nullptr ? archive->read(*entry, arenas_[worker])
                                       : stable_copy(target->bytes, arenas_[worker]);
    target->sections = dex::DexFile::open(target->bytes, target->origin, arenas_[worker]);
  });
  unread_code_.clear();
}

std::vector<const DexEntry*> Build::read_other_dex() {
  for (const auto [archive, entry, target] : std::exchange(unread_other_, {})) {
    try {
      target->bytes = archive->read(*entry, arenas_.front());
      target->sections = dex::DexFile::open(target->bytes, target->origin, arenas_.front());
    } catch (const Error&) {
      // An asset may hold anything, whatever its name. It stays counted as an asset.
    }
  }
  std::vector<const DexEntry*> found;
  for (const DexEntry& entry : other_) {
    if (!entry.sections.empty()) found.push_back(&entry);
  }
  return found;
}

int64_t Build::dex_bytes() const {
  int64_t total = 0;
  for (const DexEntry& entry : code_) total += std::ssize(entry.bytes);
  return total;
}

std::optional<Build::Text> Build::read_mapping() const {
  for (const ZipReader& archive : archives_) {
    if (const ZipEntry* entry = archive.find(kBundleMapping)) {
      Arena arena;
      return Text{archive.origin_of(*entry), std::string(as_text(archive.read(*entry, arena)))};
    }
  }
  return std::nullopt;
}

}  // namespace dexlab::size
