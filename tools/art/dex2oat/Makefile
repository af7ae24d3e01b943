# Run by setup.sh in DEST/work, with KIT and DEST set.
#
# ART's headers cost more to compile than most of its files do, so the files are compiled in a few
# large units.
include $(KIT)/src/flags.mk

FLAGS := $(ART_FLAGS) -fno-strict-aliasing -fvisibility-inlines-hidden -fno-semantic-interposition \
  -DART_ENABLE_CODEGEN_x86_64 -I. -Iart \
  $(addprefix -Iart/,compiler compiler/optimizing dex2oat dex2oat/include cmdline dexlayout \
    disassembler libelffile) \
  $(addprefix -include ,algorithm climits cmath cstring functional limits memory optional)
OWN_LIBS := -Wl,-rpath,'$$ORIGIN/../lib' -lart-compiler

optimizing = $(patsubst %,compiler/optimizing/%.cc,$(1))

graph := $(call optimizing,block_builder builder data_type inliner instruction_builder \
  intrinsic_objects intrinsics nodes optimization optimizing_compiler reference_type_propagation \
  sharpening ssa_builder ssa_phi_elimination) compiler/dex/inline_method_analyser.cc
passes := $(call optimizing,bounds_check_elimination cha_guard_optimization code_sinking \
  constant_folding constructor_fence_redundancy_elimination dead_code_elimination escape gvn \
  induction_var_analysis induction_var_range instruction_simplifier licm load_store_analysis \
  load_store_elimination loop_analysis loop_optimization select_generator side_effects_analysis \
  superblock_cloner)
registers := $(call optimizing,code_generator code_generator_utils linear_order locations \
  parallel_move_resolver prepare_for_register_allocation register_allocation_resolver \
  register_allocator register_allocator_linear_scan ssa_liveness_analysis stack_map_stream)
x86_64 := $(call optimizing,code_generator_x86_64 code_generator_vector_x86_64 intrinsics_x86_64 \
  instruction_simplifier_x86_64 instruction_simplifier_x86_shared x86_memory_gen) \
  compiler/utils/assembler.cc compiler/utils/x86_64/assembler_x86_64.cc
# Little time is spent in the other units, so they are not optimised.
support := $(addprefix compiler/,compiled_method.cc compiler.cc debug/elf_debug_writer.cc \
  dex/verification_results.cc dex/verified_method.cc driver/compiled_method_storage.cc \
  driver/compiler_options.cc driver/dex_compilation_unit.cc jit/jit_compiler.cc jit/jit_logger.cc \
  utils/swap_space.cc) \
  $(call optimizing,graph_checker graph_visualizer register_allocator_graph_color) \
  $(patsubst %,libelffile/stream/%output_stream.cc,buffered_ file_ vector_) \
  libelffile/stream/output_stream.cc
stubs := $(addprefix compiler/,jni/quick/calling_convention.cc jni/quick/jni_compiler.cc \
  jni/quick/x86_64/calling_convention_x86_64.cc trampolines/trampoline_compiler.cc \
  utils/jni_macro_assembler.cc utils/x86_64/jni_macro_assembler_x86_64.cc \
  utils/x86_64/managed_register_x86_64.cc)
driver := $(addprefix dex2oat/,dex/dex_to_dex_compiler.cc dex/quick_compiler_callbacks.cc \
  driver/compiler_driver.cc dex2oat.cc dex2oat_options.cc)
linker := $(patsubst %,dex2oat/linker/%.cc,elf_writer elf_writer_quick image_writer \
  multi_oat_relative_patcher oat_writer relative_patcher x86/relative_patcher_x86_base \
  x86_64/relative_patcher_x86_64)
enums := $(addprefix art/,compiler/driver/compiler_options.h compiler/linker/linker_patch.h \
  compiler/optimizing/locations.h compiler/optimizing/optimizing_compiler_stats.h \
  dex2oat/dex/dex_to_dex_compiler.h dex2oat/driver/compiler_driver.h dex2oat/linker/image_writer.h)

support.o stubs.o driver.o linker.o enums.o left_out.o: FLAGS += -O0

all: $(DEST)/framework/x86_64/boot.art $(DEST)/bin/oatmethods

# The core library as machine code. dex2oat cannot compile an app without it.
$(DEST)/framework/x86_64/boot.art: $(DEST)/libexec/dex2oat
	$(DEST)/bin/dex2oat --image=$@ --oat-file=$(@:.art=.oat) --base=0x60000000 \
	  --dex-file=$(DEST)/framework/core.jar --dex-location=/framework/core.jar \
	  --oat-location=/framework/x86_64/boot.oat

$(DEST)/libexec/dex2oat: driver.o linker.o $(DEST)/lib/libart-compiler.so
	clang++ $(filter %.o,$^) -o $@ $(LINK) $(OWN_LIBS) $(ART_LIBS) -lcrypto
# The runtime loads this by name, as its JIT.
$(DEST)/lib/libart-compiler.so: $(addsuffix .o,graph passes x86_64 registers support stubs enums left_out)
	clang++ $(SHARED) $^ $(LINK) -lart -lbase
$(DEST)/bin/oatmethods: $(KIT)/dex2oat/oatmethods.cc
	clang++ $(ART_FLAGS) -O0 $< -o $@ $(LINK) $(ART_LIBS)

enums.cc:
	python3 art/tools/generate_operator_out.py art $(enums) | sed 's|^#include "|&art/|' >$@
left_out.cc:
	cp $(KIT)/dex2oat/$@ $@
graph.cc passes.cc x86_64.cc registers.cc support.cc stubs.cc driver.cc linker.cc:
	printf '#undef __\n#include "art/%s"\n' $($(basename $@)) >$@
%.o: %.cc
	clang++ $(FLAGS) -c $< -o $@
