// What the shrinker asks of whoever runs it.
#pragma once

#include <vector>

#include "compiler/shrink/item.h"
#include "formats/classfile/class.h"
#include "support/function_ref.h"

namespace dexlab::ir {
struct Function;
}

namespace dexlab::shrink {

struct MovedMethod {
  dex::MethodId id;
  /// As its class file had it, or kNone if desugaring wrote the code.
  dex::MethodId original;
};

struct LoadedFile {
  /// The file's own class, and then the helpers that desugaring made for it.
  std::vector<classfile::Class*> classes;
  /// Every method of those that has code.
  std::vector<MovedMethod> methods;
};

class Host {
 public:
  /// Parses and desugars the class file of an input class. It is called from the tasks of
  /// for_each(), with their `worker`.
  virtual LoadedFile load(dex::TypeId type, unsigned worker) = 0;

  /// Builds and optimises the IR of some methods of a class, and passes each on. Also for a task.
  virtual void build(const classfile::Class& cls, std::span<const classfile::Method* const> methods,
                     unsigned worker,
                     FunctionRef<void(const classfile::Method&, ir::Function&)> take) = 0;

  /// A parallel loop. What a task puts into its arena lasts for the compilation.
  virtual void for_each(std::string_view title, size_t count,
                        FunctionRef<void(size_t index, unsigned worker, Arena&)> task) = 0;

  /// Whether devices have the class although the library lacks it, as with a desugared library's.
  virtual bool is_supplied(dex::TypeId type) const = 0;
  /// Whether the oldest device is known to lack this part of the library.
  virtual bool is_newer(Item item) const = 0;

 protected:
  ~Host() = default;
};

}  // namespace dexlab::shrink
