#pragma once

#include "formats/classfile/read/constant_pool.h"

namespace dexlab::classfile {

/// Reads a count and that many attributes, calling `use(name, content)` for each.
template <typename Use>
void for_each_attribute(ByteReader& reader, const ConstantPool& pool, Use use) {
  for (uint16_t count = reader.be16(); count != 0; --count) {
    const std::string_view name = pool.text(reader.be16());
    ByteReader content = reader.part(reader.be32());
    use(name, content);
  }
}

}  // namespace dexlab::classfile
