# macOS on Arm, with the Clang, libc++, system headers and linker that come with Zig.
set(platform macos)
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER ${libraries}/tools/cc)
set(CMAKE_CXX_COMPILER ${libraries}/tools/c++)
set(CMAKE_AR ${libraries}/tools/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${libraries}/tools/ranlib CACHE FILEPATH "")
# CMake insists on this tool, but calls it only for shared libraries.
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
