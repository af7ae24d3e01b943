# This machine, with Clang and libc++, as macOS has them. Debian lets only one version of libc++ be
# installed, so scripts/cross unpacks this one.
cmake_path(SET llvm NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/libraries/libcxx/usr/lib/llvm-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT "-stdlib++-isystem ${llvm}/include/c++/v1")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -stdlib=libc++ -L${llvm}/lib")
