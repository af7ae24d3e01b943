// Finds classes by name in the program, the class path and the library, in that order. Nothing is
// inflated or parsed until it is asked for, and then only as far as needed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compiler/program/class_finder.h"

namespace dexlab {
class Crew;
class InputFiles;
}  // namespace dexlab

namespace dexlab::program {
class IndexCache;
}

namespace dexlab::classfile {

class ArchivedClass;
struct Resource;

/// Once filled, it may be searched from several threads. Results last as long as the object.
class ClassPath final : public ClassFinder {
 public:
  explicit ClassPath(dex::Symbols& symbols);
  ~ClassPath();

  /// A class file that is being compiled, borrowed. Of two for one type, that of the lower `rank`
  /// is found, or else the one that was added first. These two may be called from several threads.
  void add_program_class(dex::TypeId type, Bytes bytes, std::string_view origin, uint32_t rank = 0);
  void add_program_class(dex::TypeId type, ArchivedClass& file, std::string_view origin,
                         uint32_t rank);
  /// A DEX class that is being merged, borrowed. It is found without code or attributes.
  void add_program_class(const dex::Class& cls);
  /// Forgets the program's class files, and all that searches have found.
  void forget_class_files();

  /// Has add() take the indexes of jars from `cache`, and leave new ones there.
  void keep_indexes_in(program::IndexCache& cache);
  /// A class or DEX file, a directory, an archive, an AAR or a JDK home. A jar's index is kept
  /// under `digest`, which must differ for each content, or else under the version of the file.
  void add(const std::string& path, Source source, std::string_view digest = {});
  struct Jar {
    std::string path;
    std::string_view digest;
  };
  /// Does most of the work of add() for these paths beforehand, on several threads.
  void prepare(std::span<const Jar> jars, const Crew& crew);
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
