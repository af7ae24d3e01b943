// Finds what a device below API 21 needs in classes.dex in order to run some code, before the app
// has loaded its other files. It reads finished DEX, and so serves a merge as well as a compile.
#pragma once

#include <set>
#include <unordered_set>

#include "compiler/driver/compilation.h"
#include "compiler/program/hierarchy.h"
#include "compiler/shrink/item.h"

namespace dexlab::compiler {

/// Items have the output's names. Those that are not in the output are passed over.
class MainDexTracer {
 public:
  /// Borrows both. The hierarchy is asked only about classes outside the output.
  MainDexTracer(const Compilation& compilation, const program::Hierarchy& library);

  /// The platform may make an instance of the class, call the method or read the field.
  void keep(shrink::Item item);
  /// Follows the code of all that has been kept.
  void trace();
  bool is_live(shrink::Item item) const;

  /// The positions, ascending, of the live classes, of those that they name anywhere, since Dalvik
  /// verifies a whole class at once, of `others`, and of the supertypes of them all.
  std::vector<size_t> needed_classes(std::span<const size_t> others) const;

 private:
  struct State {
    bool is_live = false;
    bool is_initialized = false;
    bool is_instantiated = false;
    /// The signatures of the virtual calls that name this class.
    std::set<uint64_t> calls;
    std::vector<const dex::Class*> instantiated_subtypes;
    /// Filled when the class first needs it.
    std::unordered_map<uint64_t, const dex::Method*> methods;
  };

  /// Of an array, that of its elements. Null for a class outside the output.
  const dex::Class* find(dex::TypeId type) const;
  State& state_of(const dex::Class& cls);
  const dex::Method* declared(const dex::Class& cls, uint64_t signature);
  /// The class and its supertypes in the output. Those outside it go to `outside`.
  std::vector<const dex::Class*> supertypes(const dex::Class& cls,
                                            std::vector<dex::TypeId>* outside = nullptr) const;

  void use(dex::TypeId type);
  void initialize(dex::TypeId type);
  void instantiate(dex::TypeId type);
  void keep_library_overrides(const dex::Class& cls, const std::vector<dex::TypeId>& outside);
  void access(dex::FieldId id);
  void call(dex::MethodId id, bool is_virtual);
  void dispatch(const dex::Class& receiver, uint64_t signature);
  void enliven(const dex::Method& method);
  void follow(const dex::Method& method);
  void follow_class_names(const dex::Code& code);

  const Compilation& compilation_;
  const dex::Symbols& symbols_;
  const program::Hierarchy& library_;
  std::unordered_map<std::string_view, const dex::Class*> by_descriptor_;
  std::vector<State> states_;
  std::unordered_set<dex::MethodId> live_methods_;
  std::unordered_set<dex::FieldId> live_fields_;
  std::vector<const dex::Method*> waiting_;
};

}  // namespace dexlab::compiler
