#include "compiler/shrink/optimize/switches.h"

#include "support/error.h"

namespace dexlab::shrink {
namespace {

/// By Pass.
constexpr auto kNames = std::to_array<std::string_view>(
    {"rebind",        "assumptions",   "constants",        "casts",
     "widen",         "switch-maps",   "arguments",        "results",
     "null-checks",   "devirtualise",  "inline",           "unused-values",
     "unread-fields", "local-objects", "initialisers",     "unbox-enums",
     "outline",       "signatures",    "merge-vertically", "merge-horizontally"});
static_assert(kNames.size() == dex::raw(Pass::kMergeHorizontally) + 1);

}  // namespace

Switches::Switches(std::span<const std::string> disabled, bool is_full, const dex::Symbols& symbols)
    : symbols_(symbols), is_full_(is_full) {
  for (const std::string& each : disabled) {
    const size_t equals = each.find('=');
    const auto found = std::ranges::find(kNames, each.substr(0, equals));
    if (found == kNames.end()) {
      std::string names;
      for (const std::string_view name : kNames)
        names.append(names.empty() ? "" : ", ").append(name);
      fail("--disable-pass: there is no pass '{}'; the passes are {}", each.substr(0, equals),
           names);
    }
    texts_[found - kNames.begin()].push_back(equals == std::string::npos ? ""
                                                                         : each.substr(equals + 1));
  }
}

bool Switches::is_named(Pass pass, std::string_view name) const {
  return std::ranges::any_of(texts_[dex::raw(pass)], [&](const std::string& text) {
    return name.find(text) != std::string_view::npos;
  });
}

}  // namespace dexlab::shrink
