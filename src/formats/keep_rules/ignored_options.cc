#include "formats/keep_rules/ignored_options.h"

#include <algorithm>

#include "formats/keep_rules/specifications.h"

namespace dexlab::keep_rules {
namespace {

enum class Argument : uint8_t { kNone, kWord, kOptionalWord, kNumber, kList, kClasses };

struct IgnoredOption {
  std::string_view name;
  Argument argument = Argument::kNone;
  Ignored manner = Ignored::kSilently;
};

using enum Argument;
using enum Ignored;

constexpr IgnoredOption kIgnoredOptions[] = {
    {"adaptkotlinmetadata"},
    {"allowruntypeandignoreoptimizationpasses"},
    {"android"},
    {"checkenumstringsdiscarded", kClasses},
    {"convert_proto_enum_to_string"},
    {"dontpreverify"},
    {"dontshrinkduringoptimization"},
    {"dontskipnonpubliclibraryclasses"},
    {"dontskipnonpubliclibraryclassmembers"},
    {"dontusemixedcaseclassnames"},
    {"experimentalshrinkunusedprotofields"},
    {"filterlibraryjarswithorginalprogramjars"},
    {"forceprocessing"},
    {"invokebasemethod"},
    {"isclassnamestring", kClasses},
    {"laststageoutput", kOptionalWord},
    {"maximuminlinedcodelength", kWord},
    {"mergeinterfacesaggressively"},
    {"optimizationpasses", kNumber},
    {"optimizations", kList},
    {"overloadaggressively"},
    {"protomapping", kWord},
    {"runtype", kOptionalWord},
    {"target", kWord},
    {"verbose"},
    {"whyarenotsimple", kClasses},

    {"addconfigurationdebugging", kNone, kWithWarning},
    {"ar_flag", kWord, kWithWarning},
    {"assumenoescapingparameters", kClasses, kWithWarning},
    {"assumenoexternalreturnvalues", kClasses, kWithWarning},
    {"assumenoexternalsideeffects", kClasses, kWithWarning},
    {"dump", kOptionalWord, kWithWarning},
    {"floggerForInjectedClassNameObfuscation", kWord, kWithWarning},
    {"floggerInjectedLogSiteObfuscation", kWord, kWithWarning},
    {"inlinestaticmethodsthatloadclass", kWord, kWithWarning},
    {"inlinesyntheticaccessor", kWord, kWithWarning},
    {"outjars", kWord, kWithWarning},
    {"trace", kClasses, kWithWarning},
    {"useuniqueclassmembernames", kNone, kWithWarning},
};

void skip_argument(Argument argument, Scanner& scanner) {
  switch (argument) {
    case kNone: break;
    case kWord:
      if (!scanner.has_argument()) scanner.fail_expected("the option's argument");
      [[fallthrough]];
    case kOptionalWord:
      if (scanner.has_argument()) scanner.take_maybe_quoted([](char) { return true; });
      break;
    case kNumber:
      if (!scanner.take_integer()) scanner.fail_expected("a number");
      break;
    case kList:
      do {
        scanner.accept("!");
        if (!scanner.has_argument()) break;
        scanner.take_maybe_quoted([](char byte) { return byte != ',' && byte != '#'; });
      } while (scanner.accept(","));
      break;
    case kClasses: read_class_specification(scanner, true);
  }
}

}  // namespace

Ignored skip_ignored_option(std::string_view option, Scanner& scanner) {
  const auto* found = std::ranges::find(kIgnoredOptions, option, &IgnoredOption::name);
  if (found == std::end(kIgnoredOptions)) return kNo;
  skip_argument(found->argument, scanner);
  return found->manner;
}

}  // namespace dexlab::keep_rules
