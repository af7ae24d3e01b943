// Finds classes by name in the program, the class path and the library, in that order. Nothing is
// inflated or parsed until it is asked for, and then only as far as needed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compiler/program/class_finder.h"

namespace dexlab {
class InputFiles;
}

namespace dexlab::program {
class IndexCache;
}

namespace dexlab::classfile {

struct Resource;

/// Once filled, it may be searched from several threads. Results last as long as the object.
class ClassPath final : public ClassFinder {
 public:
  explicit ClassPath(dex::Symbols& symbols);
  ~ClassPath();

  /// A class file that is being compiled. The bytes and the origin are borrowed.
  void add_program_class(dex::TypeId type, Bytes bytes, std::string_view origin);
  /// A DEX class that is being merged, borrowed. It is found without code or attributes.
  void add_program_class(const dex::Class& cls);
  /// Has add() take the indexes of jars from `cache`, and leave new ones there.
  void keep_indexes_in(program::IndexCache& cache);
  /// A class or DEX file, a directory, an archive, an AAR or a JDK home. A jar's index is kept
  /// under `digest`, which must differ for each content, or else under the version of the file.
  void add(const std::string& path, Source source, std::string_view digest = {});
  /// A class or DEX file or an archive in memory, which is borrowed. Messages call it `name`.
  /// Its index is kept only if it has a digest.
  void add(const std::string& name, Bytes bytes, Source source, std::string_view digest = {});

  /// Hides each class of the entry that was added last if `accepts` refuses its "a/b/C.class".
  void filter_last(std::function<bool(std::string_view)> accepts);

  /// Makes a class of the library declare this member, if it does not.
  void amend(dex::MethodId method, uint32_t access);
  void amend(dex::FieldId field, uint32_t access);

  /// The class as its input defines it, before any desugaring. A LookupLog sees the call.
  Definition find(dex::TypeId type, Detail detail) const override;

  /// Appends every file of the class path, or of the library, in order. For one thread.
  void list(Source source, std::vector<Resource>& into);

  /// Those of the class path and the library that have been opened so far.
  const InputFiles& files() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dexlab::classfile
