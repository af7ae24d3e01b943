// Writes classes as DEX. The bytes depend only on the classes, their order and the options.
#pragma once

#include <dexlab/timing.h>

#include "formats/dex/write/file_index.h"
#include "support/byte_buffer.h"

namespace dexlab::dex {

/// The classes of one file, which must fit its limits and have no cycle among their supertypes.
struct FileContents {
  /// In the order that their items take in each data section.
  std::span<const CollectedClass> classes;
  /// This many at the front are start-up classes, whose strings lead too.
  size_t startup_classes = 0;
  /// A string that no code uses and that, unlike the markers, only this file has; or kNone.
  StringId note{};
};

struct WriterOptions {
  /// 35 to 40; not used for a container.
  int version = 35;
  /// Equal code items are written once, which ART accepts from API 31.
  bool share_code = false;
  std::span<const StringId> markers;
  /// The most that one large file may use.
  unsigned threads = 1;
};

struct Scratch;

/// For one thread, and any number of files. It is made when all symbols exist.
class Writer {
 public:
  Writer(const Symbols& symbols, const WriterOptions& options);
  ~Writer();

  ByteBuffer write(const FileContents& contents, timing::Timing& timing);
  /// The same without the checksums, which seal() adds. That is a task for one thread.
  ByteBuffer write_unsealed(const FileContents& contents, timing::Timing& timing);

  /// A version 041 container, whose last section holds the strings of all.
  ByteBuffer write_container(std::span<const FileContents> sections, timing::Timing& timing);

 private:
  Crew crew_for(const FileContents& contents, timing::Timing& timing) const;
  /// Returns the start-up classes' strings.
  std::vector<uint32_t> assign_indices(const FileContents& contents,
                                       std::span<const StringId> strings, const Crew& crew);

  WriterOptions options_;
  FileIndex index_;
  /// By worker.
  std::vector<Scratch> scratch_;
};

}  // namespace dexlab::dex
