// The classes of a JDK from version 9 on, in its lib/modules file. That has a perfect hash table,
// so a look-up touches a few pages and nothing is read in advance.
#pragma once

#include <array>
#include <mutex>
#include <string>

#include "support/arena.h"
#include "support/byte_reader.h"
#include "support/function_ref.h"
#include "support/platform/file.h"

namespace dexlab::classfile {

class JdkImage {
 public:
  /// Borrows `bytes`, the mapped file.
  JdkImage(Bytes bytes, std::string path);

  const std::string& path() const { return path_; }

  /// `name` is "java/lang/Object.class". Empty if absent. May be called from several threads.
  Bytes find_class(std::string_view name);

  /// Visits each class file with such a name. Both last as long as the image. For one thread.
  void for_each_class(FunctionRef<void(std::string_view name, Bytes bytes)> visit);

 private:
  /// What the image says about one resource, by attribute.
  using Location = std::array<uint64_t, 32>;

  uint32_t table_entry(uint64_t index) const;
  Location location_in(uint32_t slot) const;
  std::string name_of(const Location& location) const;
  Bytes content_of(const Location& location) const;
  Bytes copy(Bytes resource);
  Bytes find(std::string_view full_name) const;
  std::string_view string_at(uint64_t offset) const;
  ByteReader at(uint64_t offset) const { return ByteReader(bytes_, path_).at(offset); }

  std::string path_;
  Bytes bytes_;
  platform::File file_;
  std::mutex copies_mutex_;
  Arena copies_;
  uint32_t table_length_;
  uint64_t locations_;
  uint64_t strings_;
  uint64_t resources_;
};

}  // namespace dexlab::classfile
