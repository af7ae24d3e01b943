#pragma once

#include <string_view>

namespace dexlab {

/// "a.b" for "a.b.C".
constexpr std::string_view package_of(std::string_view class_name) {
  const size_t dot = class_name.rfind('.');
  return dot == std::string_view::npos ? "(default package)" : class_name.substr(0, dot);
}

}  // namespace dexlab
