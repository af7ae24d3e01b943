// Finds the class files of a jar by name. An index holds only hashes and offsets, 12 bytes for a
// class, and nothing of the file itself. So it is quick to make, serves any copy of the jar, and
// keeps no file open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/arena.h"

namespace dexlab {
class ZipReader;
}

namespace dexlab::classfile {

class JarIndex {
 public:
  /// A name such as "a/b/C.class", hashed once for all the jars of a path.
  struct Name {
    explicit Name(std::string text);

    std::string text;
    uint32_t hash;
  };

  /// Nothing if the bytes are no archive, or one whose code is not simply its class files, such as
  /// an AAR. Throws an Error that names `origin` if the archive's directory is damaged.
  static std::optional<JarIndex> of(Bytes jar, const std::string& origin);
  /// The same for a file that is mapped at `jar`, none of which stays in memory.
  static std::optional<JarIndex> of_file(Bytes jar, const std::string& path);

  /// The content of the first entry with that name, in `arena`. May be called from several threads.
  std::optional<Bytes> read(const Name& name, Bytes jar, const std::string& origin,
                            Arena& arena) const;

  size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    /// 0 if the slot is free.
    uint32_t hash;
    /// Of the entry's record, in the directory.
    uint32_t offset;
  };

  static std::optional<JarIndex> of(const ZipReader& archive);

  size_t first_slot(uint32_t hash) const { return (uint64_t{hash} * slots_.size()) >> 32; }
  size_t next_slot(size_t slot) const { return slot + 1 == slots_.size() ? 0 : slot + 1; }

  std::vector<Slot> slots_;
};

}  // namespace dexlab::classfile
