# Linux on Arm, with Debian's g++-aarch64-linux-gnu.
set(platform arm64)
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# OpenSSL has some of its headers there.
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${libraries}/usr/include/aarch64-linux-gnu)
