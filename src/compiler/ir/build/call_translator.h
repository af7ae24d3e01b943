// Turns the JVM's calls, and the instructions that DEX needs a call for, into SSA.
#pragma once

#include "compiler/ir/build/build.h"
#include "compiler/ir/build/ssa_builder.h"

namespace dexlab::ir {

class CallTranslator {
 public:
  CallTranslator(Function& function, SsaBuilder& builder, CallSites& call_sites)
      : function_(function),
        symbols_(function.symbols),
        builder_(builder),
        call_sites_(call_sites) {}

  void invoke(const classfile::Instruction& instruction);
  void invoke_dynamic(const classfile::Dynamic& dynamic);
  void new_multi_array(dex::TypeId type, uint32_t dimensions);

 private:
  ValueId call(Instruction call, dex::ProtoId proto, bool has_receiver);

  Function& function_;
  dex::Symbols& symbols_;
  SsaBuilder& builder_;
  CallSites& call_sites_;
};

}  // namespace dexlab::ir
