// A parsed class file, in a form that desugaring edits in place. It lives in an arena.
#pragma once

#include "formats/classfile/bytecode.h"

namespace dexlab::classfile {

/// The flag of a file that declares a module, and no class.
constexpr uint32_t kAccModule = 0x8000;

/// What classes, fields and methods have in common.
struct Declaration {
  /// dex::AccessFlag bits. The Synthetic attribute is folded in; ACC_SUPER is left out.
  uint32_t access = 0;
  /// The generic signature, or kNone.
  dex::StringId signature{};
  /// In any order. Those of class retention have build visibility.
  ArenaVector<dex::Annotation> annotations;

  bool is(uint32_t any_of_flags) const { return (access & any_of_flags) != 0; }
};

struct Field : Declaration {
  dex::FieldId id{};
  /// A static field's ConstantValue, converted to the field's type; or null.
  const dex::Value* value = nullptr;
};

struct Parameter {
  dex::StringId name;
  uint32_t access;
};

struct Method : Declaration {
  dex::MethodId id{};
  /// Null if the method is abstract or native, or if code was not read.
  Body* body = nullptr;
  std::span<const dex::TypeId> exceptions;
  /// Empty, or a list for each parameter that the source declares.
  ArenaVector<ArenaVector<dex::Annotation>> parameter_annotations;
  /// The MethodParameters attribute.
  std::span<const Parameter> parameters;
  /// The default value of an annotation's element, or null.
  const dex::Value* default_value = nullptr;
};

struct InnerClass {
  dex::TypeId inner;
  /// kNone for a local or anonymous class.
  dex::TypeId outer;
  /// kNone for an anonymous class.
  dex::StringId name;
  uint32_t access;
};

struct RecordComponent : Declaration {
  dex::StringId name{};
  dex::TypeId type{};
};

struct Class : Declaration {
  /// The major version.
  uint16_t version = 0;
  dex::TypeId type{};
  dex::TypeId superclass{};
  ArenaVector<dex::TypeId> interfaces;
  ArenaVector<Field> fields;
  ArenaVector<Method> methods;

  // Each attribute that is still set after desugaring is written as DEX's system annotation.
  dex::StringId source_file{};
  dex::StringId source_debug_extension{};
  std::span<const InnerClass> inner_classes;
  /// For a local or anonymous class. The method is kNone if an initialiser encloses it.
  dex::TypeId enclosing_class{};
  dex::MethodId enclosing_method{};
  std::span<const dex::TypeId> permitted_subclasses;
  bool is_record = false;
  std::span<const RecordComponent> record_components;

  // Never written: no Android release has nests.
  dex::TypeId nest_host{};
  std::span<const dex::TypeId> nest_members;

  /// For messages: "app.jar!a/B.class".
  std::string_view origin;
  /// As in the file, so that a pass can tell quickly that the class never mentions some name.
  Bytes constant_pool;
  /// Without them, its code has no dynamic call site or constant.
  bool has_bootstrap_methods = false;

  bool is_interface() const { return is(dex::kAccInterface); }
};

}  // namespace dexlab::classfile
