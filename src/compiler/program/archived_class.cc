#include "compiler/program/archived_class.h"

#include "formats/archive/zip_reader.h"

namespace dexlab::classfile {

uint64_t ArchivedClass::size() const { return entry_->size; }

std::shared_ptr<const ByteBuffer> ArchivedClass::content() {
  std::unique_lock<std::mutex> lock(mutex_);
  if (content_) return content_;
  lock.unlock();
  auto inflated = std::make_shared<const ByteBuffer>(archive_->read(*entry_));
  lock.lock();
  if (!is_released_) content_ = inflated;
  return inflated;
}

void ArchivedClass::release() {
  const std::lock_guard<std::mutex> lock(mutex_);
  is_released_ = true;
  content_.reset();
}

void ArchivedClass::keep_header(const Class& cls, dex::Symbols& symbols) {
  const Header header{cls.access, cls.version, cls.superclass,
                      symbols.type_list(cls.interfaces.span())};
  const std::lock_guard<std::mutex> lock(mutex_);
  header_ = header;
}

Class* ArchivedClass::header(const dex::Symbols& symbols, Arena& arena) {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!header_) return nullptr;
  Class* cls = arena.make<Class>();
  cls->access = header_->access;
  cls->version = header_->version;
  cls->superclass = header_->superclass;
  cls->interfaces = ArenaVector(arena.copy(symbols[header_->interfaces]));
  return cls;
}

}  // namespace dexlab::classfile
