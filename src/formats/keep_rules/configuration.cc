#include "formats/keep_rules/configuration.h"

namespace dexlab::keep_rules {

bool Configuration::keeps_attribute(std::string_view name) const {
  if (is_compatibility_mode) {
    if (!obfuscates && !name.starts_with("RuntimeInvisible")) return true;
    if (name == "InnerClasses" || name == "EnclosingMethod") {
      return keep_attributes.matches("InnerClasses") || keep_attributes.matches("EnclosingMethod");
    }
  }
  return keep_attributes.matches(name);
}

bool Configuration::keeps_package_of(std::string_view class_name) const {
  const size_t dot = class_name.rfind('.');
  if (dot == std::string_view::npos) return keep_package_names.matches("");
  // People write "a.b.**" and mean the package a.b too, which full mode grants them.
  return keep_package_names.matches(class_name.substr(0, dot)) ||
         (!is_compatibility_mode && keep_package_names.matches(class_name));
}

}  // namespace dexlab::keep_rules
