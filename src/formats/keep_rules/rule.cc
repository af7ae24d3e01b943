#include "formats/keep_rules/rule.h"

#include "formats/dex/model/format.h"

namespace dexlab::keep_rules {

bool AccessCondition::matches(uint32_t access) const {
  constexpr uint32_t kVisibility = dex::kAccPublic | dex::kAccProtected | dex::kAccPrivate;
  const uint32_t visibilities = required & kVisibility;
  return (access & forbidden) == 0 && (required & ~kVisibility & ~access) == 0 &&
         (visibilities == 0 || (visibilities & access) != 0);
}

}  // namespace dexlab::keep_rules
