// The DEX file format's records and constants, under the specification's names.
#pragma once

#include <array>
#include <cstdint>

#include "support/bytes.h"

namespace dexlab::dex {

constexpr uint32_t kNoIndex = 0xffffffff;
constexpr uint32_t kEndianTag = 0x12345678;
constexpr int kContainerVersion = 41;

/// The tables that an index can point into.
enum class IndexKind : uint8_t {
  kString,
  kType,
  kProto,
  kField,
  kMethod,
  kMethodHandle,
  kCallSite,
  kNone
};
constexpr size_t kIndexKinds = 7;

struct SectionRange {
  uint32_t size;
  uint32_t offset;
};

struct Header {
  std::array<char, 8> magic;
  uint32_t checksum;
  std::array<uint8_t, 20> signature;
  uint32_t file_size;
  uint32_t header_size;
  uint32_t endian_tag;
  SectionRange link;
  uint32_t map_offset;
  SectionRange string_ids;
  SectionRange type_ids;
  SectionRange proto_ids;
  SectionRange field_ids;
  SectionRange method_ids;
  SectionRange class_defs;
  SectionRange data;
};

/// Follows the header from version 041 on.
struct ContainerHeader {
  uint32_t container_size;
  uint32_t header_offset;
};

enum class ItemType : uint16_t {
  kHeader = 0x0000,
  kStringId = 0x0001,
  kTypeId = 0x0002,
  kProtoId = 0x0003,
  kFieldId = 0x0004,
  kMethodId = 0x0005,
  kClassDef = 0x0006,
  kCallSiteId = 0x0007,
  kMethodHandle = 0x0008,
  kMapList = 0x1000,
  kTypeList = 0x1001,
  kAnnotationSetRefList = 0x1002,
  kAnnotationSet = 0x1003,
  kClassData = 0x2000,
  kCode = 0x2001,
  kStringData = 0x2002,
  kDebugInfo = 0x2003,
  kAnnotation = 0x2004,
  kEncodedArray = 0x2005,
  kAnnotationsDirectory = 0x2006,
  kHiddenApiClassData = 0xf000,
};

struct MapItem {
  ItemType type;
  uint16_t unused;
  uint32_t size;
  uint32_t offset;
};

struct ProtoIdItem {
  uint32_t shorty_index;
  uint32_t return_type_index;
  uint32_t parameters_offset;
};

struct FieldIdItem {
  uint16_t class_index;
  uint16_t type_index;
  uint32_t name_index;
};

struct MethodIdItem {
  uint16_t class_index;
  uint16_t proto_index;
  uint32_t name_index;
};

struct ClassDefItem {
  uint32_t class_index;
  uint32_t access_flags;
  uint32_t superclass_index;
  uint32_t interfaces_offset;
  uint32_t source_file_index;
  uint32_t annotations_offset;
  uint32_t class_data_offset;
  uint32_t static_values_offset;
};

enum class MethodHandleKind : uint16_t {
  kStaticPut,
  kStaticGet,
  kInstancePut,
  kInstanceGet,
  kInvokeStatic,
  kInvokeInstance,
  kInvokeConstructor,
  kInvokeDirect,
  kInvokeInterface,
};

constexpr bool is_field_accessor(MethodHandleKind kind) {
  return kind <= MethodHandleKind::kInstanceGet;
}

struct MethodHandleItem {
  MethodHandleKind kind;
  uint16_t unused1;
  uint16_t member_index;
  uint16_t unused2;
};

struct CodeItemHeader {
  uint16_t registers_size;
  uint16_t ins_size;
  uint16_t outs_size;
  uint16_t tries_size;
  uint32_t debug_info_offset;
  uint32_t insns_size;
};

struct TryItem {
  uint32_t start_address;
  uint16_t insn_count;
  uint16_t handler_offset;
};

struct AnnotationsDirectoryHeader {
  uint32_t class_annotations_offset;
  uint32_t fields_size;
  uint32_t methods_size;
  uint32_t parameters_size;
};

/// A row of an annotations directory.
struct MemberAnnotationsItem {
  uint32_t member_index;
  uint32_t offset;
};

enum class Visibility : uint8_t { kBuild, kRuntime, kSystem };

enum class ValueType : uint8_t {
  kByte = 0x00,
  kShort = 0x02,
  kChar = 0x03,
  kInt = 0x04,
  kLong = 0x06,
  kFloat = 0x10,
  kDouble = 0x11,
  kMethodType = 0x15,
  kMethodHandle = 0x16,
  kString = 0x17,
  kType = 0x18,
  kField = 0x19,
  kMethod = 0x1a,
  kEnum = 0x1b,
  kArray = 0x1c,
  kAnnotation = 0x1d,
  kNull = 0x1e,
  kBoolean = 0x1f,
};

/// The table that an encoded value of this type indexes, if any.
constexpr IndexKind index_kind(ValueType type) {
  switch (type) {
    case ValueType::kMethodType: return IndexKind::kProto;
    case ValueType::kMethodHandle: return IndexKind::kMethodHandle;
    case ValueType::kString: return IndexKind::kString;
    case ValueType::kType: return IndexKind::kType;
    case ValueType::kField:
    case ValueType::kEnum: return IndexKind::kField;
    case ValueType::kMethod: return IndexKind::kMethod;
    default: return IndexKind::kNone;
  }
}

/// The state machine of a debug_info_item.
enum DebugOpcode : uint8_t {
  kDebugEndSequence,
  kDebugAdvancePc,
  kDebugAdvanceLine,
  kDebugStartLocal,
  kDebugStartLocalExtended,
  kDebugEndLocal,
  kDebugRestartLocal,
  kDebugSetPrologueEnd,
  kDebugSetEpilogueBegin,
  kDebugSetFile,
  kDebugFirstSpecial,
};
constexpr int kDebugLineBase = -4;
constexpr int kDebugLineRange = 15;

/// Class files use the same bits, up to kAccEnum.
enum AccessFlag : uint32_t {
  kAccPublic = 0x1,
  kAccPrivate = 0x2,
  kAccProtected = 0x4,
  kAccStatic = 0x8,
  kAccFinal = 0x10,
  kAccSynchronized = 0x20,
  kAccVolatile = 0x40,
  kAccBridge = 0x40,
  kAccTransient = 0x80,
  kAccVarargs = 0x80,
  kAccNative = 0x100,
  kAccInterface = 0x200,
  kAccAbstract = 0x400,
  kAccStrict = 0x800,
  kAccSynthetic = 0x1000,
  kAccAnnotation = 0x2000,
  kAccEnum = 0x4000,
  kAccConstructor = 0x10000,
  kAccDeclaredSynchronized = 0x20000,
};

static_assert(sizeof(Header) == 0x70 && sizeof(MapItem) == 12 && sizeof(ClassDefItem) == 32 &&
              sizeof(CodeItemHeader) == 16 && sizeof(MethodHandleItem) == 8);

}  // namespace dexlab::dex
