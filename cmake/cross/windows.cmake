# Windows on x86-64, with Debian's MinGW-w64.
set(platform windows)
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
