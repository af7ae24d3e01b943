// A build as the user hands it over: DEX files, APKs, bundles, AARs, zips and folders of them.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/archive/zip_reader.h"
#include "formats/dex/read/file.h"
#include "lab/size/app/device.h"
#include "lab/size/archive_layout.h"
#include "support/files/input_files.h"

namespace dexlab::size {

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

struct Archive {
  const ZipReader* reader;
  Bytes bytes;
  std::string name;
  ArchiveLayout layout;
  /// That of the whole. A bundle's other modules follow it.
  size_t module = 0;
};

/// A file that lies in no archive.
struct LooseFile {
  std::string name;
  Bytes bytes;
  size_t module = 0;
  Content content = Content::kCode;
};

/// An APK that is for other devices.
struct LeftOutApk {
  std::string name;
  int64_t bytes = 0;
};

/// What a file is comes from its content; what an archive's entry is, from its name.
class Build {
 public:
  enum class Expect : uint8_t {
    kDex,       ///< Each path must be DEX, an archive or a folder, and there must be some DEX.
    kApp,       ///< The same, but an archive will do without DEX.
    kAnything,  ///< A benchmark's output, which can be any files.
  };

  /// Of APKs that are alternatives, only those for `device` count. `names`, if given, has for each
  /// path what reports call it.
  explicit Build(std::span<const std::string> paths, Expect expect = Expect::kDex,
                 Device device = {}, std::span<const std::string> names = {});
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  /// The app's code, module by module in loading order.
  const std::deque<DexEntry>& code() const { return code_; }
  int64_t dex_bytes() const;
  const std::vector<Module>& modules() const { return modules_; }
  bool has_archive() const { return !archives_.empty(); }
  const std::vector<Archive>& archives() const { return archives_; }
  const std::vector<LooseFile>& loose_files() const { return loose_files_; }
  size_t module_of(const Archive& archive, const ZipEntry& entry) const;
  /// Whether it has no DEX, and class files are its code instead.
  bool holds_classes() const { return holds_classes_; }
  bool is_output() const { return expect_ == Expect::kAnything; }

  const Device& device() const { return device_; }
  const std::vector<LeftOutApk>& left_out() const { return left_out_; }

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

  /// A file that was found, and may yet be left out.
  struct Found {
    std::string origin;
    std::string name;
    Bytes bytes;
    /// Null for a loose file. The outermost is the set that it lies in, or else the same.
    const ZipReader* archive = nullptr;
    const ZipReader* outermost = nullptr;
  };

  void find_paths(std::span<const std::string> paths, std::span<const std::string> names);
  void find_in_folder(const std::string& path);
  bool find_file(Bytes bytes, const std::string& path, const std::string& name);
  void leave_out_alternatives();
  bool has_dex() const;
  void add_loose_file(const Found& file);
  void add_archive(const Found& file);
  void require_code(std::span<const std::string> paths) const;
  size_t module_named(std::string_view name, size_t first);
  void want(const ZipReader& outermost, const ZipEntry& entry);
  void open_code();

  Expect expect_;
  Device device_;
  InputFiles files_;
  std::deque<ZipReader> readers_;
  std::vector<Found> found_;
  std::vector<LeftOutApk> left_out_;
  std::vector<Archive> archives_;
  std::vector<LooseFile> loose_files_;
  std::vector<Arena> arenas_;  // One for each thread.
  std::vector<Module> modules_;
  std::optional<size_t> loose_module_;
  // Deques, because the sections borrow their entry's origin.
  std::deque<DexEntry> code_;
  std::deque<DexEntry> other_;
  std::vector<Packed> unread_code_;
  std::vector<Packed> unread_other_;
  /// How much will be inflated from each archive and from those inside it.
  std::map<const ZipReader*, uint64_t> wanted_bytes_;
  bool holds_classes_ = false;
  bool has_class_files_ = false;
};

}  // namespace dexlab::size
