cmake_minimum_required(VERSION 3.25)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of the release build")
set(CMAKE_CXX_FLAGS_DEBUG "-Og -g1" CACHE STRING "Flags of builds with assertions")
project(dexlab VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A native DEX compiler and a performance lab")

set(DEXLAB_SANITIZE "" CACHE STRING "Value of -fsanitize=, such as address,undefined")
string(COMPARE NOTEQUAL ${CMAKE_SYSTEM_NAME} Linux is_not_linux)
option(DEXLAB_COMPILERS_ONLY "Leave out the lab, the tests and the packages, which need Linux"
  ${is_not_linux})
include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

# A layer can use only those before it, and only one of the two wings.
foreach(layer timing support
    formats/archive formats/dex formats/classfile formats/mapping formats/flags
    formats/android formats/elf formats/desugared_library formats/keep_rules
    compiler/program compiler/desugar compiler/ir compiler/codegen compiler/shrink
    compiler/driver
    lab/common lab/retrace lab/size lab/history lab/analysis lab/bench lab/workflows lab/server
    tools/d8 tools/r8 tools/bazel tools/jvm tools/dexlab)
  if(NOT DEXLAB_COMPILERS_ONLY OR NOT layer MATCHES "^(lab/.*|formats/(android|elf)|tools/dexlab)$")
    add_subdirectory(src/${layer})
  endif()
endforeach()
if(DEXLAB_COMPILERS_ONLY)
  return()
endif()

include(cmake/Package.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
