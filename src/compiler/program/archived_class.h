// A class file of the program that stays in its archive until it is needed, and is let go once it
// has been compiled. Inflated, a program's class files would be a third of a compilation's memory.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "formats/classfile/class.h"
#include "support/byte_buffer.h"

namespace dexlab {
class ZipReader;
struct ZipEntry;
}  // namespace dexlab

namespace dexlab::classfile {

/// May be used from several threads, once it is opened.
class ArchivedClass {
 public:
  /// Borrows both.
  void open(const ZipReader& archive, const ZipEntry& entry) {
    archive_ = &archive;
    entry_ = &entry;
  }

  uint64_t size() const;
  /// Inflates the file, unless it is still held. Two threads may both do so.
  std::shared_ptr<const ByteBuffer> content();
  /// From now on, the content is held only by those who use it.
  void release();

  /// Most questions about a class need no more than its header, so that outlasts the content.
  void keep_header(const Class& cls, dex::Symbols& symbols);
  /// As read_class() gives it for Detail::kHeader, without a name; or null if none was kept.
  Class* header(const dex::Symbols& symbols, Arena& arena);

 private:
  struct Header {
    uint32_t access;
    uint16_t version;
    dex::TypeId superclass;
    dex::TypeListId interfaces;
  };

  const ZipReader* archive_ = nullptr;
  const ZipEntry* entry_ = nullptr;
  std::mutex mutex_;
  std::shared_ptr<const ByteBuffer> content_;
  std::optional<Header> header_;
  bool is_released_ = false;
};

}  // namespace dexlab::classfile
