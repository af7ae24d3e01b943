// Finds the class files and DEX files in what a command line names. A file's kind comes from its
// content; that of an archive's entry, or of a file in a directory, from its name.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "compiler/program/code_entries.h"
#include "formats/archive/zip_reader.h"
#include "support/files/input_files.h"

namespace dexlab::classfile {

struct Resource {
  enum class Kind : uint8_t { kClass, kDex };

  Kind kind;
  /// Null for a loose file.
  const ZipReader* archive;
  const ZipEntry* entry;
  /// The entry's name, or the loose file's path.
  std::string_view name;
  /// Of the content; a guide for scheduling.
  uint64_t size;
  /// Of a loose file that is open already, or was given in memory.
  Bytes content;
  /// It is a class of a JDK, and named as an archive would name it.
  bool is_in_image = false;

  std::string origin() const;
  /// The content, in `arena`. May be called from several threads.
  Bytes load(Arena& arena) const;
};

/// A file of an input that is not code, or an archive's entry for a directory.
struct DataFile {
  bool is_directory() const { return name.ends_with('/'); }
  std::string origin() const;
  /// The content, in `arena`. May be called from several threads.
  Bytes load(Arena& arena) const;

  /// Relative to its archive or directory.
  std::string_view name;
  /// The input, and the archive or directory in it that has the file: for an AAR, a jar.
  std::string_view input;
  std::string_view container;
  /// Null for a loose file, which has a path instead.
  const ZipReader* archive = nullptr;
  const ZipEntry* entry = nullptr;
  std::string_view path;
  /// It is an AAR's proguard.txt. Of an AAR's other files, only those in its jars are listed.
  bool is_rules_of_aar = false;
};

/// Keeps archives open for as long as their resources are in use.
class Inputs {
 public:
  /// Appends what is in a class or DEX file, a directory, or a jar, zip, APK, AAB or AAR.
  void scan(const std::string& path, std::vector<Resource>& into, CodeEntries entries = {});
  /// Appends the classes in a `.globals` file, or in an archive or directory of those.
  void scan_globals(const std::string& path, std::vector<Resource>& into);

  /// The same two for a file in memory, which is borrowed. Messages call it `name`.
  void scan(const std::string& name, Bytes bytes, std::vector<Resource>& into,
            CodeEntries entries = {});
  void scan_globals(const std::string& name, Bytes bytes, std::vector<Resource>& into);

  /// Has every later scan() append to `into` what it finds besides code. Class files that are not
  /// compiled, such as module-info.class, are left out.
  void collect_data_in(std::vector<DataFile>& into) { data_ = &into; }

  InputFiles& files() { return files_; }
  const InputFiles& files() const { return files_; }
  /// A message for each input that seems to hold code in a place where none is read.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void scan_directory(const std::string& path, std::vector<Resource>& into);
  void warn_of_unread(const std::string& path, std::string_view name);
  const ZipReader& begin_archive(Bytes bytes, const std::string& path);
  /// Counts an entry, at any depth, against what the outermost archive may inflate to.
  void want(const ZipEntry& entry);
  void add_data(const ZipReader& archive, const ZipEntry& entry, bool is_of_aar);
  const ZipReader& open_archive(const std::string& path);
  const ZipReader& open_nested(const ZipReader& outer, const ZipEntry& entry);
  void scan_entries(const ZipReader& archive, CodeEntries entries, std::vector<Resource>& into);
  void scan_archive(const ZipReader& archive, std::vector<Resource>& into);
  void scan_globals(const ZipReader& archive, bool may_nest, std::vector<Resource>& into);

  Arena arena_;
  InputFiles files_;
  std::vector<std::string> warnings_;
  std::vector<DataFile>* data_ = nullptr;
  std::deque<ZipReader> archives_;
  const ZipReader* outermost_ = nullptr;
  uint64_t wanted_bytes_ = 0;
};

/// Nothing if the file is not code. `name` is relative to the archive or directory.
std::optional<Resource::Kind> kind_by_name(std::string_view name);
/// If an archive has no such entry and no DEX file, its code is all of its class files.
bool suggests_packaging(const ZipEntry& entry);

bool is_directory(const std::string& path);

}  // namespace dexlab::classfile
