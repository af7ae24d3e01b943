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

}  // namespace dexlab::keep_rules
