// A build as the user hands it over: DEX files, APKs, bundles, zips and folders of them.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/archive/zip_reader.h"
#include "formats/dex/read/file.h"
#include "support/files/input_files.h"

namespace dexlab::size {

enum class Content : uint8_t { kCode, kResources, kNativeLibraries, kAssets, kOther, kZip };
inline constexpr std::array<std::string_view, 6> kContentNames{
    "Code", "Resources", "Native libraries", "Assets", "Other files", "Zip structure"};

struct ContentSize {
  int64_t files = 0;
  int64_t stored = 0;
  int64_t uncompressed = 0;

  void add(const ContentSize& other) {
    files += other.files;
    stored += other.stored;
    uncompressed += other.uncompressed;
  }
};

/// A module of a bundle, an APK or other archive, or all the DEX files that lie in no archive.
struct Module {
  std::string name;
  /// By Content. Over an archive's modules, the stored bytes sum to the archive's length.
  std::array<ContentSize, kContentNames.size()> contents{};

  ContentSize& operator[](Content content) { return contents[static_cast<size_t>(content)]; }
  const ContentSize& operator[](Content content) const {
    return contents[static_cast<size_t>(content)];
  }
};

struct DexEntry {
  /// Its path in its archive, or on disk.
  std::string name;
  /// For messages: "app.apk!classes.dex".
  std::string origin;
  size_t module = 0;
  Bytes bytes;
  /// One, unless it is a container.
  std::vector<dex::DexFile> sections;
};

/// What a file is comes from its content; what an archive's entry is, from its name.
class Build {
 public:
  enum class Expect : uint8_t {
    kDex,       ///< Each path must be DEX, an archive or a folder, and there must be some DEX.
    kAnything,  ///< Other files are ignored, and there may be no DEX at all.
  };

  explicit Build(std::span<const std::string> paths, Expect expect = Expect::kDex);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  /// The app's code, module by module in loading order.
  const std::deque<DexEntry>& code() const { return code_; }
  int64_t dex_bytes() const;
  const std::vector<Module>& modules() const { return modules_; }
  bool has_archive() const { return !archives_.empty(); }

  /// Reads the DEX files that are not the app's code, such as those under assets/. One that only
  /// has the name of a DEX file is left out.
  std::vector<const DexEntry*> read_other_dex();

  struct Text {
    std::string origin;
    std::string content;
  };
  /// The mapping that a bundle carries.
  std::optional<Text> read_mapping() const;

  /// Throws an Error if a file has changed since it was opened.
  void check_unchanged() const { files_.check_unchanged(); }

 private:
  struct Packed {
    const ZipReader* archive;
    const ZipEntry* entry;
    DexEntry* target;
  };

  void add_paths(std::span<const std::string> paths, Expect expect);
  void add_folder(const std::string& path);
  bool add_file(Bytes bytes, const std::string& path, const std::string& name);
  void add_archive(Bytes bytes, const std::string& origin, const std::string& name, bool nested);
  void add_entries(const ZipReader& archive, const std::string& name, int64_t length);
  size_t module_named(std::string_view name, size_t first);
  void want(const ZipEntry& entry);
  void open_code();

  InputFiles files_;
  std::deque<ZipReader> archives_;
  std::vector<Arena> arenas_;  // One for each thread.
  std::vector<Module> modules_;
  std::optional<size_t> loose_module_;
  // Deques, because the sections borrow their entry's origin.
  std::deque<DexEntry> code_;
  std::deque<DexEntry> other_;
  std::vector<Packed> unread_code_;
  std::vector<Packed> unread_other_;
  // The archive being added, and how much will be inflated from it and from those inside it.
  const ZipReader* outermost_ = nullptr;
  uint64_t wanted_bytes_ = 0;
  bool has_class_files_ = false;
};

}  // namespace dexlab::size
