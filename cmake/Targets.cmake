# dexlab_layer(NAME [EXCLUDE file...] [PUBLIC dep...] [PRIVATE dep...])
# The static library dexlab::NAME, from every source file below the current folder. Those files may
# include only the layers that it names, and the layers that those use.
function(dexlab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCLUDE;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
  list(REMOVE_ITEM sources "${arg_EXCLUDE}" ${arg_EXCLUDE})
  add_library(dexlab_${name} STATIC ${sources})
  add_library(dexlab::${name} ALIAS dexlab_${name})
  target_include_directories(dexlab_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(dexlab_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  dexlab_check_includes(dexlab_${name} ${arg_PUBLIC} ${arg_PRIVATE})
endfunction()

function(dexlab_check_includes target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  set(allowed ${folder})
  list(FILTER ARGN INCLUDE REGEX "^dexlab::")
  foreach(layer ${ARGN})
    # This fails for a layer that is not yet defined, so layers cannot form a cycle.
    get_property(reached TARGET ${layer} PROPERTY DEXLAB_FOLDERS)
    list(APPEND allowed ${reached})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(TARGET ${target} PROPERTY DEXLAB_FOLDERS ${allowed})
  list(JOIN allowed "," allowed)
  if(allowed MATCHES "compiler/" AND allowed MATCHES "lab/")
    message(FATAL_ERROR "src/${folder} uses both the compiler and the lab")
  endif()

  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cc *.h)
  add_custom_command(OUTPUT includes.stamp
    COMMAND ${CMAKE_COMMAND} -DSOURCES=${PROJECT_SOURCE_DIR}/src -DFOLDER=${folder}
      -DALLOWED=${allowed} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.stamp
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of src/${folder}"
    VERBATIM)
  # As a target of its own, the check does not wait for the layers below to be built.
  add_custom_target(${target}_includes DEPENDS includes.stamp)
  add_dependencies(${target} ${target}_includes)
endfunction()

# dexlab_tests(NAME dep...)
# The GoogleTest program NAME_test, from every source file in the current folder.
function(dexlab_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE dexlab_testing GTest::gtest_main ${ARGN})
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60)
endfunction()

# dexlab_python_tests(NAME)
# The test NAME.TOPIC for each unittest module TOPIC_test.py in the current folder.
function(dexlab_python_tests name)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
  foreach(module ${modules})
    string(REPLACE _test.py "" topic ${module})
    add_test(NAME ${name}.${topic} COMMAND Python3::Interpreter -B -m unittest -v ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name}.${topic} PROPERTIES ENVIRONMENT
      "DEXLAB_BUILD_DIR=${PROJECT_BINARY_DIR};DEXLAB_SANITIZE=${DEXLAB_SANITIZE};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests")
  endforeach()
endfunction()
