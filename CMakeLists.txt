cmake_minimum_required(VERSION 3.25)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of the release build")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1" CACHE STRING "Flags of builds with assertions")
project(dexlab VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A native DEX compiler and a performance lab")

set(DEXLAB_SANITIZE "" CACHE STRING "Value of -fsanitize=, such as address,undefined")
include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

# Each layer uses only those before it.
foreach(layer timing support dex classfile ir codegen desugar compiler size history analysis bench
    workflows server cli)
  add_subdirectory(src/${layer})
endforeach()
include(cmake/Package.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
