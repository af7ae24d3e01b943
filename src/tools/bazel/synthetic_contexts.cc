#include "tools/bazel/synthetic_contexts.h"

#include <fmt/core.h>

#include <unordered_map>

namespace dexlab::bazel {
namespace {

/// D8 names a helper by adding one of these to its context, or else "$" and a number.
constexpr std::string_view kFixedSuffixes[] = {
    "$-CC", "$-EL", "-IA", "$Wrapper", "$VivifiedWrapper", "$EnumConversion"};
constexpr std::string_view kVerboseMark = "$$ExternalSynthetic";

/// Shorter than `helper`, and empty if the name follows no pattern.
std::string_view context_of(std::string_view helper) {
  for (const std::string_view suffix : kFixedSuffixes) {
    if (helper.ends_with(suffix)) return helper.substr(0, helper.size() - suffix.size());
  }
  size_t end = helper.rfind(kVerboseMark);
  if (end == std::string_view::npos) end = helper.rfind('$');
  return end == std::string_view::npos ? std::string_view() : helper.substr(0, end);
}

}  // namespace

bool has_d8_helper_attribute(Bytes class_file) {
  return as_text(class_file).find("com.android.tools.r8.SynthesizedClass") !=
         std::string_view::npos;
}

std::string synthetic_contexts_map(std::span<const JarClass> classes) {
  std::unordered_map<std::string_view, const JarClass*> by_name;
  for (const JarClass& cls : classes) by_name.emplace(cls.name, &cls);

  std::string map;
  for (const JarClass& helper : classes) {
    const JarClass* context = &helper;
    while (context != nullptr && context->is_d8_helper) {
      const auto found = by_name.find(context_of(context->name));
      context = found == by_name.end() ? nullptr : found->second;
    }
    if (context == nullptr || context == &helper) continue;
    map += fmt::format("{};{}\n", helper.name, context->name);
  }
  return map;
}

}  // namespace dexlab::bazel
