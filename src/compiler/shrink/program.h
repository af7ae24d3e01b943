// The program's classes in desugared form. A class file is desugared only when something asks for
// its class, so code that is never reached costs little more than inflating it.
#pragma once

#include <deque>
#include <optional>

#include "compiler/program/resolver.h"
#include "compiler/shrink/code.h"
#include "compiler/shrink/host.h"
#include "compiler/shrink/id_table.h"

namespace dexlab::shrink {

struct ProgramClass {
  dex::TypeId type() const { return cls->type; }

  classfile::Class* cls = nullptr;
  /// The input class that it was made for; otherwise its own type.
  dex::TypeId owner{};
  bool is_synthesized = false;
  /// Filled by Program::supertypes().
  std::vector<dex::TypeId> supertypes;
};

/// For one thread until close() is called. After that, its const functions may be used from
/// several.
class Program final : public classfile::ClassFinder {
 public:
  /// Borrows its arguments. `inputs` finds the classes of `input_types` and those of the library.
  Program(dex::Symbols& symbols, const classfile::ClassPath& inputs,
          std::span<const dex::TypeId> input_types, Host& host, int min_api, unsigned threads);
  ~Program();

  dex::Symbols& symbols() const { return symbols_; }
  /// For serial steps. It lasts as long as the program.
  Arena& arena() { return arena_; }
  int min_api() const { return min_api_; }
  Host& host() const { return host_; }
  /// The classes as their class files define them, and those of the program by descriptor.
  const classfile::ClassPath& inputs() const { return inputs_; }
  std::span<const dex::TypeId> input_types() const { return input_types_; }
  bool is_input(dex::TypeId type) const { return states_.get(type) != State::kNoInput; }

  const program::Hierarchy& hierarchy() const { return *hierarchy_; }
  program::Resolver resolver() const { return program::Resolver(*hierarchy_); }
  classfile::Definition find(dex::TypeId type, classfile::Detail detail) const override;

  /// Whether asking for this type would desugar a class file.
  bool is_waiting(dex::TypeId type) const {
    return !is_closed_ && states_.get(type) == State::kWaiting;
  }
  /// Desugars these input classes and their supertypes in parallel. It only saves time.
  void load(std::span<const dex::TypeId> types);

  /// Null unless the program or its desugaring defines the class.
  ProgramClass* own_class(dex::TypeId type) const;
  /// These two are null for an id that no loaded class of the program declares.
  classfile::Method* own_method(dex::MethodId id) const { return methods_.get(id); }
  classfile::Field* own_field(dex::FieldId id) const { return fields_.get(id); }

  /// Null until build() has been asked for it, and for a method that has lost its code.
  Code* code_of(dex::MethodId method) const { return codes_.get(method); }
  /// Turns the JVM code of these methods into IR, in parallel, and leaves their bodies empty.
  void build(std::vector<dex::MethodId> methods);
  void drop_code(dex::MethodId method);
  /// A worker's own function, to load code into.
  ir::Function& function_of(unsigned worker) const;

  /// Carries over a member's code and origin. Each pair is an old id and a new one, and all move at
  /// once.
  void move_methods(std::span<const std::pair<dex::MethodId, dex::MethodId>> moves);
  void move_fields(std::span<const std::pair<dex::FieldId, dex::FieldId>> moves);
  /// For a method that the shrinker writes.
  void mark_synthesized(dex::MethodId method) { originals_[method] = dex::MethodId::kNone; }
  /// `name` with a suffix that no other name has.
  dex::StringId fresh_name(dex::StringId name);

  /// The class itself, and then all that it extends or implements, found or not.
  std::span<const dex::TypeId> supertypes(ProgramClass& cls) const;

  /// What the class file called a method; kNone if desugaring wrote it.
  dex::MethodId original_of(const classfile::Method& method, const ProgramClass& holder) const;
  dex::FieldId original_of(dex::FieldId field) const;
  /// What desugaring made of a member of a class file: none, one, or for a default method two.
  std::vector<Item> desugared_forms(Item original) const;

  /// Those that are loaded. After close(), they are in order of their descriptors.
  const std::vector<ProgramClass*>& classes() const { return classes_; }
  /// The stand-ins for classes of the library that old devices lack. Some may be alike.
  const std::vector<classfile::Class*>& stubs() const { return stubs_; }

  /// Every input class that was loaded, with its source file.
  const std::vector<std::pair<dex::TypeId, dex::StringId>>& source_files() const {
    return source_files_;
  }

  /// Forgets the classes that `stays` refuses and those never loaded, and finds the members of the
  /// others anew. Call it again after each change to the lists of members or supertypes.
  void close(FunctionRef<bool(dex::TypeId)> stays);

 private:
  enum class State : uint8_t { kNoInput, kWaiting, kLoaded };

  void add(const LoadedFile& file);
  void add(classfile::Class& cls, dex::TypeId owner);
  void index_members(const classfile::Class& cls);
  bool is_supplied(dex::TypeId type) const;
  bool names_supplied_class(dex::FieldId field) const;
  bool names_supplied_class(dex::MethodId method) const;
  dex::TypeId input_that_makes(dex::TypeId type) const;

  dex::Symbols& symbols_;
  const classfile::ClassPath& inputs_;
  const std::span<const dex::TypeId> input_types_;
  Host& host_;
  const int min_api_;
  std::optional<program::Hierarchy> hierarchy_;
  bool is_closed_ = false;

  IdTable<dex::TypeId, State> states_;
  std::deque<ProgramClass> storage_;
  std::vector<ProgramClass*> classes_;
  std::vector<classfile::Class*> stubs_;
  IdTable<dex::TypeId, uint32_t> class_numbers_;
  IdTable<dex::MethodId, classfile::Method*> methods_;
  IdTable<dex::FieldId, classfile::Field*> fields_;
  /// For each method with code: its original id, or kNone.
  IdTable<dex::MethodId, std::optional<dex::MethodId>> originals_;
  /// By original id, for the methods that desugaring moved or renamed.
  IdTable<dex::MethodId, dex::MethodId> moves_;
  IdTable<dex::FieldId, dex::FieldId> original_fields_;
  std::deque<Code> code_storage_;
  IdTable<dex::MethodId, Code*> codes_;
  mutable std::vector<std::unique_ptr<ir::Function>> functions_;
  std::vector<std::pair<dex::TypeId, dex::StringId>> source_files_;
  uint32_t fresh_names_ = 0;
  Arena arena_;
};

}  // namespace dexlab::shrink
