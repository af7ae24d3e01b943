// What the fields of Kotlin's metadata hold, after its metadata.proto and jvm_metadata.proto.
#pragma once

#include <cstdint>

namespace dexlab::shrink::kotlin {

enum class Part : uint8_t {
  /// It may hold numbers of strings, for all that we know.
  kUnknown,
  /// Flags, and numbers that are not those of strings.
  kPlain,

  // Numbers of strings.
  kString,
  kDescriptor,
  /// As in "a/b/Outer.Inner".
  kClassName,
  kAliasName,
  kOwnName,
  /// As in "a/b/Outer$Inner".
  kInternalName,
  kNestedName,
  kSubclassName,
  kEntryName,

  /// Numbers of types in the table.
  kSupertypeNumber,

  // Messages.
  kClass,
  kPackage,
  kConstructor,
  kFunction,
  kProperty,
  /// A delegated local variable. Code finds these by their position, so all stay.
  kLocalProperty,
  kTypeAlias,
  kEnumEntry,
  kParameter,
  kTypeParameter,
  kType,
  kSupertype,
  kTypeArgument,
  kTypeTable,
  kAnnotation,
  kAnnotationArgument,
  kAnnotationValue,
  kContract,
  kEffect,
  kExpression,
  kRequirements,
  kRequirement,
  kPluginData,
  kSignature,
  kPropertySignature,
};

Part part_of(Part message, uint32_t tag);

/// The fields that are read by name.
namespace tag {
/// Of a function, a property and the JVM signature of any of them.
constexpr uint32_t kName = 2;
constexpr uint32_t kJvmSignature = 100;
constexpr uint32_t kJvmName = 1;
constexpr uint32_t kJvmDescriptor = 2;
constexpr uint32_t kTypeTable = 30;
constexpr uint32_t kTableType = 1;

constexpr uint32_t kClassFlags = 1;
constexpr uint32_t kClassProperty = 10;
constexpr uint32_t kUnderlyingProperty = 17;
constexpr uint32_t kEntryName = 1;
constexpr uint32_t kAnnotationClass = 1;
constexpr uint32_t kConstructorParameter = 2;
constexpr uint32_t kFunctionParameter = 6;

constexpr uint32_t kTypeArgument = 2;
constexpr uint32_t kTypeClass = 6;

constexpr uint32_t kField = 1;
constexpr uint32_t kAnnotationHolder = 2;
constexpr uint32_t kGetter = 3;

/// A type is either in place, or in the table under a number.
struct TypeTags {
  uint32_t in_place;
  uint32_t number;
};
constexpr TypeTags kUnderlyingType = {18, 19};
constexpr TypeTags kReturnType = {3, 7};
constexpr TypeTags kReceiverType = {5, 8};
constexpr TypeTags kPropertyType = {3, 9};
constexpr TypeTags kParameterType = {3, 5};
constexpr TypeTags kOuterType = {10, 11};
}  // namespace tag

}  // namespace dexlab::shrink::kotlin
