// Asks the running ART which of the program's methods it runs as machine code. ART falls back to
// its interpreter without a word when it dislikes an OAT file, so this cannot be taken on trust.
#pragma once

#include <fstream>

#include "art_method-inl.h"
#include "class_linker.h"
#include "gc/heap.h"
#include "jit/jit.h"
#include "jit/jit_code_cache.h"
#include "mirror/class-inl.h"
#include "oat_file.h"
#include "runtime.h"
#include "scoped_thread_state_change-inl.h"
#include "vm.h"

/** Why the program would not run in the way that was asked for, or null. */
inline const char* WhyInterpreted(Execution execution, jclass main_class) {
  if (execution == Execution::kInterpreter) return nullptr;
  art::Runtime* runtime = art::Runtime::Current();
  if (!runtime->GetHeap()->HasBootImageSpace()) return "ART refused the boot image";
  if (runtime->GetInstrumentation()->InterpretOnly()) return "an option forces the interpreter";
  if (execution == Execution::kJit) return runtime->GetJit() ? nullptr : "the JIT did not start";
  art::ScopedObjectAccess soa(art::Thread::Current());
  const art::OatDexFile* oat =
      soa.Decode<art::mirror::Class>(main_class)->GetDexFile().GetOatDexFile();
  if (oat && oat->GetOatFile() && oat->GetOatFile()->IsExecutable()) return nullptr;
  return "the main class's NAME.jar has no up-to-date oat/x86_64/NAME.odex beside it";
}

/** Where a call of the method goes: `compiled`, `interpreted`, or `ignored` if it has machine code
 * that ART does not use. */
inline const char* StateOf(art::ArtMethod& method) {
  const void* entry = method.GetEntryPointFromQuickCompiledCode();
  art::jit::Jit* jit = art::Runtime::Current()->GetJit();
  if (jit && jit->GetCodeCache()->ContainsPc(entry)) return "compiled";
  const void* code = method.GetOatMethodQuickCode(art::kRuntimePointerSize);
  return !code ? "interpreted" : code == entry ? "compiled" : "ignored";
}

/** How often machine code gave up, then a line for each method with code in the program's
 * initialised classes. */
inline void WriteMethodStates(const std::string& file) {
  struct Visitor : art::ClassVisitor {
    std::ofstream out;
    bool operator()(art::ObjPtr<art::mirror::Class> c) override {
      if (c->IsBootStrapClassLoaded() || c->IsProxyClass() || !c->IsVisiblyInitialized()) return true;
      for (art::ArtMethod& method : c->GetDeclaredMethods(art::kRuntimePointerSize)) {
        if (method.GetCodeItem()) out << StateOf(method) << '\t' << method.PrettyMethod() << '\n';
      }
      return true;
    }
  } visitor;
  visitor.out.open(file);
  visitor.out << "deoptimisations\t" << art::Runtime::Current()->GetNumberOfDeoptimizations() << '\n';
  art::ScopedObjectAccess soa(art::Thread::Current());
  art::Runtime::Current()->GetClassLinker()->VisitClasses(&visitor);
}
