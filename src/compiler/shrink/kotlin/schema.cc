#include "compiler/shrink/kotlin/schema.h"

#include <algorithm>
#include <array>

namespace dexlab::shrink::kotlin {
namespace {

using enum Part;

struct Row {
  Part message;
  Part part;
  /// No field has the tag 0.
  std::array<uint16_t, 9> tags;
};

constexpr auto kRows = std::to_array<Row>({
    {kClass, kPlain, {1, 19, 21, 31, 104}},
    {kClass, kSupertypeNumber, {2}},
    {kClass, kOwnName, {3}},
    {kClass, kNestedName, {4, 7}},
    {kClass, kTypeParameter, {5}},
    {kClass, kSupertype, {6}},
    {kClass, kConstructor, {8}},
    {kClass, kFunction, {9}},
    {kClass, kProperty, {10}},
    {kClass, kTypeAlias, {11}},
    {kClass, kEnumEntry, {13}},
    {kClass, kSubclassName, {16}},
    {kClass, kString, {17, 101, 18000}},
    {kClass, kType, {18, 20}},
    {kClass, kAnnotation, {25}},
    {kClass, kTypeTable, {30}},
    {kClass, kRequirements, {32}},
    {kClass, kPluginData, {33}},
    {kClass, kLocalProperty, {102}},
    {kClass, kInternalName, {103}},
    {kPackage, kFunction, {3}},
    {kPackage, kProperty, {4}},
    {kPackage, kTypeAlias, {5}},
    {kPackage, kTypeTable, {30}},
    {kPackage, kRequirements, {32}},
    {kPackage, kString, {101}},
    {kPackage, kLocalProperty, {102}},
    {kConstructor, kPlain, {1, 31}},
    {kConstructor, kParameter, {2}},
    {kConstructor, kAnnotation, {3}},
    {kConstructor, kPluginData, {32}},
    {kConstructor, kSignature, {100}},
    {kFunction, kPlain, {1, 7, 8, 9, 11, 31}},
    {kFunction, kString, {2}},
    {kFunction, kType, {3, 5, 10}},
    {kFunction, kTypeParameter, {4}},
    {kFunction, kParameter, {6, 13}},
    {kFunction, kAnnotation, {12, 34}},
    {kFunction, kTypeTable, {30}},
    {kFunction, kContract, {32}},
    {kFunction, kPluginData, {33}},
    {kFunction, kSignature, {100}},
    {kFunction, kInternalName, {101}},
    {kProperty, kPlain, {1, 7, 8, 9, 10, 11, 13, 31, 101}},
    {kProperty, kString, {2}},
    {kProperty, kType, {3, 5, 12}},
    {kProperty, kTypeParameter, {4}},
    {kProperty, kParameter, {6, 17}},
    {kProperty, kAnnotation, {14, 15, 16, 33, 34, 35}},
    {kProperty, kPluginData, {32}},
    {kProperty, kContract, {40, 41}},
    {kProperty, kPropertySignature, {100}},
    {kTypeAlias, kPlain, {1, 5, 7, 31}},
    {kTypeAlias, kString, {2}},
    {kTypeAlias, kTypeParameter, {3}},
    {kTypeAlias, kType, {4, 6}},
    {kTypeAlias, kAnnotation, {8}},
    {kTypeAlias, kPluginData, {32}},
    {kEnumEntry, kEntryName, {1}},
    {kEnumEntry, kAnnotation, {2}},
    {kParameter, kPlain, {1, 5, 6}},
    {kParameter, kString, {2}},
    {kParameter, kType, {3, 4}},
    {kParameter, kAnnotation, {7}},
    {kParameter, kAnnotationValue, {8}},
    {kTypeParameter, kPlain, {1, 3, 4, 6}},
    {kTypeParameter, kString, {2}},
    {kTypeParameter, kType, {5}},
    {kTypeParameter, kAnnotation, {100}},
    {kType, kPlain, {1, 3, 7, 8, 11, 14, 101}},
    {kType, kTypeArgument, {2}},
    {kType, kString, {4, 9}},
    {kType, kType, {5, 10, 13}},
    {kType, kClassName, {6}},
    {kType, kAliasName, {12}},
    {kType, kAnnotation, {100}},
    {kTypeArgument, kPlain, {1, 3}},
    {kTypeArgument, kType, {2}},
    {kTypeTable, kType, {1}},
    {kTypeTable, kPlain, {2}},
    {kAnnotation, kClassName, {1}},
    {kAnnotation, kAnnotationArgument, {2}},
    {kAnnotationArgument, kString, {1}},
    {kAnnotationArgument, kAnnotationValue, {2}},
    {kAnnotationValue, kPlain, {1, 2, 3, 4, 10, 11}},
    {kAnnotationValue, kString, {5, 7}},
    {kAnnotationValue, kClassName, {6}},
    {kAnnotationValue, kAnnotation, {8}},
    {kAnnotationValue, kAnnotationValue, {9}},
    {kContract, kEffect, {1}},
    {kEffect, kPlain, {1, 4, 5}},
    {kEffect, kExpression, {2, 3}},
    {kExpression, kPlain, {1, 2, 3, 5}},
    {kExpression, kType, {4}},
    {kExpression, kExpression, {6, 7}},
    {kRequirements, kRequirement, {1}},
    {kRequirement, kPlain, {1, 2, 3, 4, 6}},
    {kRequirement, kString, {5}},
    {kPluginData, kString, {1}},
    {kSignature, kString, {1}},
    {kSignature, kDescriptor, {2}},
    {kPropertySignature, kSignature, {1, 2, 3, 4, 5}},
});
static_assert(std::ranges::is_sorted(kRows, {}, &Row::message));

}  // namespace

Part part_of(Part message, uint32_t tag) {
  for (const Row& row : std::ranges::equal_range(kRows, message, {}, &Row::message)) {
    if (std::ranges::find(row.tags, tag) != row.tags.end()) return row.part;
  }
  return kUnknown;
}

}  // namespace dexlab::shrink::kotlin
