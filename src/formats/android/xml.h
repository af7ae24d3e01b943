// XML as an APK has it (binary), as a bundle does (a protocol buffer), and as an AAR does (text).
#pragma once

#include <map>
#include <string>

#include "support/bytes.h"
#include "support/function_ref.h"

namespace dexlab::android {

struct XmlElement {
  std::string name;
  /// 0 for the root.
  int depth = 0;
  /// Those in Android's namespace or in none, without a prefix. A reference is like "@0x7f010002".
  std::map<std::string, std::string, std::less<>> attributes;

  /// Empty if absent.
  std::string attribute(std::string_view key) const;
};

/// Visits the elements in order, down to `deepest`. The form is told from the content.
void read_xml(Bytes bytes, std::string_view origin, int deepest,
              FunctionRef<void(const XmlElement&)> visit);

}  // namespace dexlab::android
