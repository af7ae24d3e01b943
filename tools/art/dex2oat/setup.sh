#!/bin/bash
# setup.sh TOOLS DEST: copies the folder that ../setup.sh built to DEST, and adds ART's compiler:
# dex2oat, the JIT, oatmethods and a boot image.
set -euo pipefail
[ $# = 2 ] || { echo "usage: setup.sh TOOLS DEST" >&2; exit 2; }
kit=$(dirname "$(dirname "$(readlink -f "$0")")")
mkdir -p "$2"
dest=$(readlink -f "$2")
work=$dest/work

# shellcheck source=scripts/lib/common.sh
source "$kit/../../scripts/lib/common.sh"
# shellcheck source=tools/art/src/sources.sh
source "$kit/src/sources.sh"
install_packages art dex2oat

rm -rf "$work"
mkdir -p "$work" "$dest"/{libexec,framework/x86_64}
cp -r "$1"/{bin,lib,framework} "$dest"
install "$kit/dex2oat/dex2oat.sh" "$dest/bin/dex2oat"
cd "$work"
unpack_source "art=$(art_version)"

# ART expects x86-64 to be built together with x86, with which it shares a pass and a header.
edit art/compiler/optimizing/nodes.h 's/^(#ifndef ART_ENABLE_CODEGEN_x86)$/\1_64/'
edit art/compiler/optimizing/optimization.cc '/^      case OptimizationPass::kInstructionSimplifierX86_64:/i \
case OptimizationPass::kX86MemoryOperandGeneration: \
opt = new (allocator) x86::X86MemoryOperandGeneration(graph, codegen, stats); break;'
# The Makefile compiles these together with files that have the same private names.
edit art/compiler/optimizing/induction_var_range.cc 's/\bInsert\(/InsertInRange(/g'
edit art/compiler/optimizing/register_allocator.cc 's/AllRangesIterator/EveryRangeIterator/g'
edit art/compiler/utils/x86_64/jni_macro_assembler_x86_64.cc 's/k(FramePointerSize|NativeStackAlignment)/kOwn\1/g'
# libc++ lets iterators of vectors with different allocators be mixed, and libstdc++ does not.
edit art/compiler/optimizing/register_allocator_linear_scan.cc 's/^static (ArenaVector<.*::iterator)/static Scoped\1/'
# Android 11 drops a store that a later one overwrites, even if an instruction between them throws.
# That would fail correct DEX, so tests set this variable. Without it the compiler is unchanged.
edit art/compiler/optimizing/load_store_elimination.cc 's/HGraphVisitor::VisitBasicBlock\(block\);/\
static const bool keeps_stores = getenv("ART_KEEP_STORES_BEFORE_THROWS") != nullptr; \
for (HInstructionIterator it(block->GetInstructions()); !it.Done(); it.Advance()) { \
  if (keeps_stores \&\& it.Current()->CanThrow()) HandleExit(block); \
  it.Current()->Accept(this); \
}/'

make -s -k -j"$jobs" -f "$kit/dex2oat/Makefile" KIT="$kit" DEST="$dest"
cd "$dest"
[ -n "${KEEP_WORK:-}" ] || rm -rf "$work"
echo "built $dest/bin/dex2oat"
