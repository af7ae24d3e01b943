// Finds the methods that virtual calls can run, from the classes that have instances.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab::shrink {

class Dispatch {
 public:
  explicit Dispatch(Trace& trace) : trace_(trace), resolver_(trace.program.resolver()) {}

  /// Each of these two is called once for its fact.
  void add_instances(ProgramClass& cls);
  /// `reference` names a class of the program, and resolves to a virtual method of the program.
  void add_call(dex::MethodId reference, const program::FoundMethod& resolved);

  /// Keeps every method of this signature that a search from `type` may find. That is for calls
  /// that select none: a class may be missing here, or the call must go on failing in its own way.
  void keep_candidates(dex::TypeId type, uint64_t signature, const Cause& cause);

 private:
  struct Call {
    dex::MethodId reference;
    program::FoundMethod resolved;
  };
  /// What meets at a static type.
  struct Receivers {
    std::vector<dex::TypeId> classes;
    std::vector<Call> calls;
  };

  Receivers& receivers_of(dex::TypeId type);
  void select(const Call& call, dex::TypeId receiver);
  /// Returns kNone unless one method of the program is selected.
  dex::MethodId select(const program::FoundMethod& resolved, dex::TypeId receiver,
                       const Cause& cause);
  void keep_library_overrides(ProgramClass& cls);

  Trace& trace_;
  const program::Resolver resolver_;
  IdTable<dex::TypeId, uint32_t> numbers_;
  std::deque<Receivers> receivers_;
  /// By a name: the last class with instances for which the program has a method of that name.
  IdTable<dex::StringId, dex::TypeId> last_owners_;
};

}  // namespace dexlab::shrink
