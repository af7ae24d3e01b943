# With the fuzz preset, each target is a libFuzzer program. In other builds it runs its seeds and
# seeded changes to them, as a test.
find_program(JAVAC javac REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

include_directories(${PROJECT_SOURCE_DIR}/tests)

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
file(GLOB samples CONFIGURE_DEPENDS samples/*)
add_custom_command(OUTPUT ${seeds}.stamp
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests
    ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/make_seeds.py
    ${JAVAC} $<TARGET_FILE:dexlab-d8> ${seeds}
  COMMAND ${CMAKE_COMMAND} -E touch ${seeds}.stamp
  DEPENDS make_seeds.py ${samples} ../testing/android_files.py ../testing/work_requests.py
  COMMENT "Making the fuzzers' seeds"
  VERBATIM)
add_custom_target(fuzz_seeds ALL DEPENDS ${seeds}.stamp)
add_dependencies(fuzz_seeds dexlab-d8)

add_library(fuzz_compile STATIC compile.cc)
target_link_libraries(fuzz_compile PUBLIC dexlab::driver)
add_library(fuzz_replay OBJECT replay.cc)
target_link_libraries(fuzz_replay PUBLIC dexlab::support)

add_custom_target(fuzz_replays)
add_dependencies(fuzz_replays fuzz_seeds)

function(dexlab_fuzzer name)
  add_executable(fuzz_${name} ${name}.cc)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(DEXLAB_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_dependencies(fuzz_replays fuzz_${name})
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${seeds}/${name})
  endif()
endfunction()

dexlab_fuzzer(zip dexlab::archive)
dexlab_fuzzer(dex fuzz_compile)
dexlab_fuzzer(class_file fuzz_compile)
dexlab_fuzzer(desugared_library dexlab::desugared_library)
dexlab_fuzzer(size dexlab::size)
dexlab_fuzzer(resources dexlab::android)
dexlab_fuzzer(manifest dexlab::android)
dexlab_fuzzer(elf dexlab::elf)
dexlab_fuzzer(owners dexlab::size)
dexlab_fuzzer(csv dexlab::common)
dexlab_fuzzer(mapping dexlab::mapping)
dexlab_fuzzer(retrace dexlab::retrace)
dexlab_fuzzer(keep_rules dexlab::keep_rules)
dexlab_fuzzer(api_versions dexlab::program)
dexlab_fuzzer(work_request dexlab::bazel)
# This parser stands alone, and its layer would take minutes to instrument.
dexlab_fuzzer(timing_report dexlab::support)
target_sources(fuzz_timing_report PRIVATE ${PROJECT_SOURCE_DIR}/src/lab/bench/workloads/timing_report.cc)
