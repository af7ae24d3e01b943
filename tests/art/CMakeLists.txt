find_package(Python3 REQUIRED COMPONENTS Interpreter)

# art_test(NAME ARGUMENT...): one call of ./run, which docs/testing.md describes.
function(art_test name)
  add_test(NAME art.${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run ${ARGN}
      --compiler "'$<TARGET_FILE:dexlab-d8>'" --jobs 1)
  set_tests_properties(art.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

dexlab_python_tests(art)

art_test(ProgramsPrintAsOnTheJvm programs)
art_test(ProgramsCompiledPerClass programs --layout per-class per-class-file --api 21)
art_test(ProgramsCompiledHalfByD8 programs --layout even-d8 odd-d8 --api 21 24)
art_test(RandomPrograms random)
art_test(RandomHierarchies hierarchies)
art_test(ShrunkPrograms programs --layout shrunk --mode release --api 21 28)
art_test(ShrunkDebugPrograms hierarchies --layout shrunk --api 21)
art_test(ShrunkRandomPrograms random --layout shrunk --mode release --api 24)
art_test(ShrunkWholePrograms whole)
art_test(ShrunkWholeProgramsAheadOfTime whole --execution aot --api 24)
art_test(ShrunkRealPrograms shrunk)
art_test(ProgramsCompiledAheadOfTime programs --execution aot --api 21 --layout batch)
art_test(ProgramsUnderTheJit programs --execution jit --api 28 --layout batch)
art_test(RandomProgramsCompiledAheadOfTime random --execution aot --api 30)
art_test(RandomProgramsUnderTheJit random --execution jit --api 21 --count 100)
art_test(MachineCodeIsNoWorseThanD8s oat)
art_test(DebuggerSeesTheClassFilesLocals debugger)
art_test(BackportsEqualTheJdk backports)
art_test(RealJarsVerifyAndHaveNotGrown jars)
art_test(InstrumentedKotlinRunsAsOnTheJvm jacoco)
art_test(MergingKeepsEveryClass merge)
art_test(ThreadsNeverChangeTheBytes threads)
