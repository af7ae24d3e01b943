// A class does not load if one of its supertypes is missing, and does not verify if it catches a
// missing exception. So the program gets an empty class of that name, whose initialiser throws. A
// device that has the real class uses that, as the boot class path is searched first.
#pragma once

#include "compiler/desugar/context.h"
#include "compiler/program/api/platform.h"

namespace dexlab::desugar {

/// False for the packages of Java itself. Libraries look for such classes by name, to learn what
/// the device can do, and a stub would mislead them.
bool may_have_stub(std::string_view descriptor);

class Stubber {
 public:
  Stubber(Context& context, const program::Platform& platform)
      : context_(context), symbols_(context.symbols), platform_(platform) {}

  void add_stubs_for(const Class& cls);

 private:
  enum class Need : uint8_t { kNothing, kStub, kImpossible };

  Need need_of(TypeId type) const;
  bool is_called_as_super(const Class& cls, TypeId supertype) const;
  void add_stubs(TypeId type);
  void add_stub(const Class& real);

  Context& context_;
  dex::Symbols& symbols_;
  const program::Platform& platform_;
  ArenaSet asked_;
  ArenaSet made_;
};

}  // namespace dexlab::desugar
