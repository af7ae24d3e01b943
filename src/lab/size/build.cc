#include "lab/size/build.h"

#include <algorithm>
#include <filesystem>

#include "lab/size/app/splits.h"
#include "support/parallel.h"

namespace dexlab::size {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLooseModule = "(DEX files)";

/// In a folder only the name can tell a build's files from the rest without reading them all.
bool may_be_of_build(std::string_view name) {
  return std::ranges::any_of(std::array{".dex", ".apk", ".apks", ".aab", ".aar", ".zip", ".jar"},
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

Build::Build(std::span<const std::string> paths, Expect expect, Device device,
             std::span<const std::string> names)
    : expect_(expect), device_(std::move(device)), arenas_(default_thread_count()) {
  files_.blame_changes([&] {
    find_paths(paths, names);
    leave_out_alternatives();
    const bool takes_classes = expect == Expect::kApp && !has_dex();
    for (const Found& file : found_) {
      if (file.archive == nullptr) {
        add_loose_file(file);
        continue;
      }
      archives_.push_back({file.archive, file.bytes, file.name, ArchiveLayout(*file.archive)});
      if (takes_classes) archives_.back().layout.take_classes_as_code();
      add_archive(file);
    }
    holds_classes_ = takes_classes && std::ranges::any_of(modules_, [](const Module& module) {
                       return module[Content::kCode].files != 0;
                     });
    require_code(paths);
    open_code();
  });
}

void Build::find_paths(std::span<const std::string> paths, std::span<const std::string> names) {
  for (size_t i = 0; i < paths.size(); ++i) {
    const std::string& path = paths[i];
    std::error_code reported_on_opening;
    if (fs::is_directory(path, reported_on_opening)) {
      find_in_folder(path);
      continue;
    }
    const Bytes bytes = files_.open(path);
    const bool is_named = i < names.size();
    if (find_file(bytes, path, is_named ? names[i] : path)) {
      if (is_named && found_.back().archive == found_.back().outermost) {
        found_.back().name = names[i];
      }
    } else if (expect_ == Expect::kAnything) {
      found_.push_back({path, is_named ? names[i] : path, bytes});
    } else {
      const std::string_view content = as_text(bytes);
      if (content.empty()) fail("{}: the file is empty", path);
      if (!content.starts_with("\xca\xfe\xba\xbe")) fail("{}: not a DEX file or an archive", path);
      fail("{}: a class file, not DEX; compile it with dexlab-d8 first", path);
    }
  }
}

void Build::require_code(std::span<const std::string> paths) const {
  if (!code_.empty() || is_output() || (expect_ == Expect::kApp && has_archive())) return;
  const std::string subject = paths.size() == 1 ? paths[0] + ": holds" : "the inputs hold";
  if (has_class_files_) fail("{} class files but no DEX; compile with dexlab-d8 first", subject);
  if (!other_.empty()) fail("{} no DEX code, only {}", subject, other_.front().name);
  fail("{} no DEX", subject);
}

void Build::find_in_folder(const std::string& path) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator next(path, error), end; !error && next != end;
       next.increment(error)) {
    const std::string& file = next->path().native();
    has_class_files_ |= file.ends_with(".class");
    if (may_be_of_build(file) && next->is_regular_file()) files.push_back(file);
  }
  if (error) fail("{}: cannot list: {}", path, error.message());
  std::ranges::sort(files, natural_less);
  for (const std::string& file : files) {
    const bool known = find_file(files_.open(file), file, fs::path(file).lexically_relative(path));
    if (!known && has_extension(file, ".dex")) fail("{}: not a DEX file", file);
  }
}

bool Build::find_file(Bytes bytes, const std::string& path, const std::string& name) {
  if (dex::has_dex_magic(bytes)) {
    found_.push_back({path, name, bytes});
    return true;
  }
  if (!ZipReader::is_zip(bytes)) return false;
  const ZipReader& archive = readers_.emplace_back(bytes, path);
  const size_t count = found_.size();
  if (ArchiveLayout(archive).is_apk_set()) {
    for (const ZipEntry* apk : files_in_order(archive, ".apk")) {
      if (apk->name.starts_with("__MACOSX/")) continue;
      want(archive, *apk);
      const Bytes content = archive.read(*apk, arenas_.front());
      const ZipReader& inner = readers_.emplace_back(content, archive.origin_of(*apk));
      found_.push_back({inner.origin(), std::string(apk->name), content, &inner, &archive});
    }
  }
  if (found_.size() == count) {
    found_.push_back({path, fs::path(path).filename(), bytes, &archive, &archive});
  }
  return true;
}

void Build::leave_out_alternatives() {
  std::vector<Candidate> candidates;
  for (const Found& file : found_) {
    if (file.archive == nullptr) continue;
    // bundletool's folders tell splits from whole APKs, whether or not the set is unpacked.
    const fs::path folder = fs::path(file.origin).parent_path().filename();
    const bool is_nested = file.archive != file.outermost;
    candidates.push_back({file.archive, is_nested ? file.name : (folder / file.name).string()});
  }
  const std::vector<bool> counts = choose_splits(candidates, device_);
  size_t next = 0;
  for (Found& file : std::exchange(found_, {})) {
    if (file.archive == nullptr || counts[next++]) {
      found_.push_back(std::move(file));
    } else {
      left_out_.push_back({file.name, std::ssize(file.bytes)});
    }
  }
}

bool Build::has_dex() const {
  return std::ranges::any_of(found_, [](const Found& file) {
    if (file.archive == nullptr) return true;
    const ArchiveLayout layout(*file.archive);
    return std::ranges::any_of(file.archive->entries(), [&](const ZipEntry& entry) {
      return layout.content_of(entry.name) == Content::kCode;
    });
  });
}

void Build::add_loose_file(const Found& file) {
  if (!loose_module_) loose_module_ = module_named(kLooseModule, modules_.size());
  const Content content = dex::has_dex_magic(file.bytes) ? Content::kCode : Content::kOther;
  modules_[*loose_module_][content].add({1, std::ssize(file.bytes), std::ssize(file.bytes)});
  loose_files_.push_back({file.name, file.bytes, *loose_module_, content});
  if (content != Content::kCode) return;
  unread_code_.push_back({.target = &code_.emplace_back(
                              DexEntry{file.name, file.origin, *loose_module_, file.bytes})});
}

size_t Build::module_of(const Archive& archive, const ZipEntry& entry) const {
  const std::string_view name = archive.layout.module_of(entry.name);
  if (name.empty()) return archive.module;
  const auto others = std::span(modules_).subspan(archive.module + 1);
  return archive.module + 1 + (std::ranges::find(others, name, &Module::name) - others.begin());
}

size_t Build::module_named(std::string_view name, size_t first) {
  for (size_t i = first; i < modules_.size(); ++i) {
    if (modules_[i].name == name) return i;
  }
  modules_.push_back({.name = std::string(name)});
  return modules_.size() - 1;
}

void Build::add_archive(const Found& file) {
  const ZipReader& archive = *file.archive;
  const ArchiveLayout& layout = archives_.back().layout;
  const int64_t length = std::ssize(file.bytes);
  const size_t whole = archives_.back().module = module_named(file.name, modules_.size());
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
    want(*file.outermost, *entry);
    const bool is_code = layout.content_of(entry->name) == Content::kCode;
    DexEntry& target = (is_code ? code_ : other_)
                           .emplace_back(DexEntry{std::string(entry->name),
                                                  archive.origin_of(*entry), module_of(*entry)});
    (is_code ? unread_code_ : unread_other_).push_back({&archive, entry, &target});
  }
}

void Build::want(const ZipReader& outermost, const ZipEntry& entry) {
  uint64_t& wanted = wanted_bytes_[&outermost];
  wanted += std::min(entry.size, ZipReader::kMaxEntrySize);
  outermost.check_expansion(wanted);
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
  for (const ZipReader& archive : readers_) {
    if (const ZipEntry* entry = archive.find(kBundleMapping)) {
      Arena arena;
      return Text{archive.origin_of(*entry), std::string(as_text(archive.read(*entry, arena)))};
    }
  }
  return std::nullopt;
}

}  // namespace dexlab::size
