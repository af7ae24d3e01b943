// oatmethods FILE.oat
// Prints a line for each method that has bytecode: its bytes of machine code, or 0 if dex2oat left
// it to the interpreter; its code units of bytecode; and its name. Tabs separate the three.

#include <cstdio>

#include "base/locks.h"
#include "base/mem_map.h"
#include "dex/class_accessor-inl.h"
#include "dex/code_item_accessors-inl.h"
#include "dex/dex_file-inl.h"
#include "oat_file-inl.h"

using namespace art;

static int Fail(const std::string& error) {
  fprintf(stderr, "oatmethods: %s\n", error.c_str());
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: oatmethods FILE.oat\n", stderr);
    return 2;
  }
  Locks::Init();
  MemMap::Init();
  std::string error;
  OatFile* oat = OatFile::Open(/*zip_fd=*/-1, argv[1], argv[1], /*executable=*/false,
                               /*low_4gb=*/false, &error);
  if (!oat) return Fail(error);
  for (const OatDexFile* part : oat->GetOatDexFiles()) {
    std::unique_ptr<const DexFile> dex = part->OpenDexFile(&error);
    if (!dex) return Fail(error);
    for (ClassAccessor c : dex->GetClasses()) {
      OatFile::OatClass compiled = part->GetOatClass(c.GetClassDefIndex());
      uint32_t position = 0;
      for (const ClassAccessor::Method& method : c.GetMethods()) {
        OatFile::OatMethod code = compiled.GetOatMethod(position++);
        if (!method.GetCodeItem()) continue;
        printf("%u\t%u\t%s\n", code.GetQuickCodeSize(), method.GetInstructions().InsnsSizeInCodeUnits(),
               dex->PrettyMethod(method.GetIndex()).c_str());
      }
    }
  }
}
