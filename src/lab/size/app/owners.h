// An owners file: lines of "PATTERN OWNER", of which the last that fits applies.
#pragma once

#include <string>
#include <vector>

namespace dexlab::size {

inline constexpr std::string_view kNoOwner = "(no owner)";

/// What some bytes are part of. What does not apply is null.
struct Belongings {
  const std::string* class_name = nullptr;
  /// As reports name it, and within its module.
  const std::string* entry = nullptr;
  const std::string* path = nullptr;
  const std::string* resource = nullptr;
  const std::string* dependency = nullptr;
};

class Owners {
 public:
  Owners() = default;
  /// Throws an Error that names the line of a mistake.
  Owners(std::string_view text, std::string_view origin);

  std::string_view owner_of(const Belongings& belongings);
  /// Every owner in the file, sorted.
  std::vector<std::string> names() const;
  /// A warning for each rule that nothing has fitted so far.
  std::vector<std::string> unused_rules() const;

 private:
  enum class Kind : uint8_t { kClass, kEntry, kClassOrEntry, kResource, kDependency };
  struct Rule {
    Kind kind = Kind::kClassOrEntry;
    std::string pattern;
    std::string owner;
    std::string place;
    bool is_used = false;

    bool fits(const Belongings& belongings) const;
  };

  std::vector<Rule> rules_;
};

}  // namespace dexlab::size
