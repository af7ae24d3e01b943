#pragma once

#include <algorithm>
#include <vector>

#include "formats/classfile/class.h"

namespace dexlab::ir {

/// What the passes ask of the class being compiled, which can have thousands of members.
class OwnMembers {
 public:
  void reset(const classfile::Class& cls) {
    plain_fields_.clear();
    private_methods_.clear();
    for (const classfile::Field& field : cls.fields) {
      if (!field.is(dex::kAccVolatile)) plain_fields_.push_back(field.id);
    }
    for (const classfile::Method& method : cls.methods) {
      if (method.is(dex::kAccPrivate)) private_methods_.push_back(method.id);
    }
    std::ranges::sort(plain_fields_);
    std::ranges::sort(private_methods_);
  }

  /// Whether the class declares the field, and not as volatile.
  bool has_plain(dex::FieldId id) const { return std::ranges::binary_search(plain_fields_, id); }
  bool has_private(dex::MethodId id) const {
    return std::ranges::binary_search(private_methods_, id);
  }

 private:
  std::vector<dex::FieldId> plain_fields_;
  std::vector<dex::MethodId> private_methods_;
};

}  // namespace dexlab::ir
