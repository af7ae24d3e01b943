// What the passes share: an Environment for the compilation, and a Context for one input class.
#pragma once

#include <optional>

#include "compiler/desugar/desugarer.h"
#include "compiler/desugar/templates.h"
#include "compiler/program/resolver.h"
#include "formats/classfile/method_handles.h"
#include "formats/dex/model/descriptors.h"

namespace dexlab::desugar {

using classfile::Body;
using classfile::Class;
using classfile::Constant;
using classfile::Definition;
using classfile::Detail;
using classfile::Dynamic;
using classfile::Instruction;
using classfile::Label;
using classfile::Method;
using classfile::Op;
using classfile::Source;
using dex::FieldId;
using dex::MethodId;
using dex::MethodRef;
using dex::ProtoId;
using dex::StringId;
using dex::TypeId;
using program::is_virtual;
using program::signature_of;

/// The first API level with each feature. Backports carry their own.
constexpr int kSuppressedExceptionsApi = 19;
constexpr int kInterfaceMethodsApi = 24;
using classfile::kMethodHandlesApi;
constexpr int kCovariantBuffersApi = 29;
constexpr int kSealedClassesApi = 34;
/// Android 14 has records, but its garbage collector mishandles them.
constexpr int kRecordsApi = 35;
constexpr int kArrayCloneInInterfacesApi = 36;

struct Nest;
struct InheritedMethods;
class CoreLibrary;

/// Null without a configuration.
std::shared_ptr<const CoreLibrary> open_core_library(const Options& options, dex::Symbols& symbols,
                                                     const program::Hierarchy& hierarchy);

struct Environment {
  dex::Symbols& symbols;
  const program::Hierarchy hierarchy;
  const Options options;
  const std::shared_ptr<const CoreLibrary> core_library =
      open_core_library(options, symbols, hierarchy);
  Templates templates{symbols, options.min_api, core_library.get()};
  program::Memo<Nest> nests;
  program::Memo<InheritedMethods> inherited_methods;
};

class Context {
 public:
  Context(Environment& environment, Class& cls, Arena& arena);

  Environment& environment;
  dex::Symbols& symbols;
  const program::Hierarchy& hierarchy;
  const program::Resolver resolver{hierarchy};
  const Options& options;
  Arena& arena;
  /// The input class.
  Class& cls;
  /// Null unless core library desugaring applies to it.
  const CoreLibrary* core_library = nullptr;
  /// The method being rewritten, for messages.
  MethodId current_method{};

  /// The helpers whose code goes through the same rewrites as that of `cls`.
  ArenaVector<Class*> satellites;
  /// Null unless `cls` is in a nest.
  const Nest* nest = nullptr;
  /// Methods of `cls` that are called with invokespecial although they can be overridden.
  ArenaVector<MethodId> specially_invoked;
  /// The abstract methods that `cls` needs for its super calls to the library.
  ArenaVector<MethodId> relays;
  /// The interfaces by which the desugared library will know that these classes have overrides.
  struct CoreMarker {
    Class* cls;
    TypeId marker;
  };
  ArenaVector<CoreMarker> core_markers;
  /// Set when desugaring brings java.lang.Record into a class that did not mention it.
  bool gained_record_type = false;
  /// The same for a type that the desugared library renames.
  bool gained_core_type = false;

  /// The helpers and accessors made so far, keyed by their purpose, so that each is made once.
  struct Made {
    ArenaMap<TypeId> classes;
    ArenaMap<MethodId> static_helpers;
    ArenaMap<MethodId> accessors;
    ArenaMap<MethodId> dynamics;
    /// For verbose names, the next number of each kind.
    ArenaMap<uint32_t> numbers;
    /// In an intermediate build, the class of all static helpers.
    Class* static_helper_class = nullptr;
    uint32_t owned_class_count = 0;
    uint32_t method_count = 0;
  } made;

  /// Whether to desugar a feature that devices have from `api` on.
  bool lacks(int api) const { return options.enabled && options.min_api < api; }
  /// Whether `cls` is an interface whose code moves to its companion class.
  bool has_companion() const { return cls.is_interface() && lacks(kInterfaceMethodsApi); }

  /// Whether accessors for the instance members of `cls` must be instance methods. A static one
  /// would wait for the class's initialisation, which the use of an object does not.
  bool needs_instance_accessors();

  /// A method of `cls`, also under the id that it had when first found; or null. Adding a method
  /// invalidates the pointer.
  Method* own_method(MethodId id);
  /// Call this after removing methods.
  void forget_method_positions();

  /// Warns if the class is missing.
  Definition require(TypeId type, Detail detail, std::string_view purpose);
  void report_missing(TypeId type, std::string_view purpose);
  /// These name the input and the current method.
  void warn(std::string_view message);
  [[noreturn]] void refuse(std::string_view message) const;

  void add_helper(Class& helper, Ownership ownership);
  Result result() const { return {helpers_.span(), missing_.span(), warnings_.span()}; }

 private:
  std::string locate(std::string_view message) const;

  std::optional<bool> needs_instance_accessors_;
  ArenaMap<uint32_t> method_positions_;
  uint32_t methods_indexed_ = 0;
  ArenaVector<Helper> helpers_;
  ArenaVector<MissingClass> missing_;
  ArenaVector<std::string_view> warnings_;
};

}  // namespace dexlab::desugar
