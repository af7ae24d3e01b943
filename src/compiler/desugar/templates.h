// The Java code that the compiler copies into programs: backports/ and runtime/, compiled and
// indexed at build time by PackTemplates.java. A class is parsed when a program first needs it.
#pragma once

#include <vector>

#include "compiler/desugar/arena_map.h"
#include "compiler/program/memo.h"
#include "formats/classfile/class.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

/// The output of PackTemplates.java.
std::string_view packed_templates();

class CoreLibrary;

/// May be used from several threads.
class Templates {
 public:
  /// Leaves out the backports of methods that `core_library` has, unless that is null.
  Templates(dex::Symbols& symbols, int min_api, const CoreLibrary* core_library);

  /// Whether any method of this name has a backport. Few calls get past this.
  bool knows_name(dex::StringId name) const { return first_of_name_.find(raw(name)) != nullptr; }
  /// The template that stands in for a library method at this API level, or null.
  const classfile::Method* backport(const dex::MethodRef& method, bool is_instance);

  /// The classes that can be extended and have an instance method of this name and prototype with a
  /// backport at this API level, until `visit` returns true.
  void for_each_open_owner(const dex::MethodRef& method, FunctionRef<bool(dex::TypeId)> visit);

  /// Null unless the class holds templates.
  const classfile::Class* find(dex::TypeId type);
  /// Null unless the method is a template.
  const classfile::Method* find(dex::MethodId method);

 private:
  static constexpr uint32_t kEnd = ~uint32_t{0};

  /// As PackTemplates.java numbers them.
  enum class Kind : uint8_t { kStatic, kOfFinalClass, kOfOpenClass };

  struct File {
    std::string_view descriptor;
    Bytes bytes;
  };
  struct Backport {
    std::string_view owner;
    /// Of the library's method.
    std::string_view descriptor;
    Kind kind;
    uint16_t file;
    /// The next backport of the same name.
    uint32_t next;
  };
  struct Parsed;

  dex::Symbols& symbols_;
  std::vector<File> files_;
  std::vector<Backport> backports_;
  Arena arena_;
  ArenaMap<uint32_t> first_of_name_;
  program::Memo<Parsed> parsed_;
};

/// The prototype of a static method that takes `receiver` before the parameters of `proto`.
dex::ProtoId with_receiver(dex::Symbols& symbols, dex::TypeId receiver, dex::ProtoId proto);
/// The reverse.
dex::ProtoId without_receiver(dex::Symbols& symbols, dex::ProtoId proto);

}  // namespace dexlab::desugar
