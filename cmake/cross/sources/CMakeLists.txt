# libdeflate and Expat, from Debian's source packages in SOURCES, for systems that Debian has no
# binary packages for. The version of libdeflate decides the bytes of an archive.
cmake_minimum_required(VERSION 3.25)
project(libraries LANGUAGES C)

file(GLOB deflate_sources ${SOURCES}/libdeflate/lib/*.c ${SOURCES}/libdeflate/lib/*/*.c)
add_library(deflate STATIC ${deflate_sources})
target_include_directories(deflate PRIVATE ${SOURCES}/libdeflate)
install(TARGETS deflate)
install(FILES ${SOURCES}/libdeflate/libdeflate.h TYPE INCLUDE)

# Expat's own CMake files do not fit Debian's patches to its code.
set(expat ${SOURCES}/expat/expat/lib)
add_library(expat STATIC ${expat}/xmlparse.c ${expat}/xmlrole.c ${expat}/xmltok.c)
file(TOUCH ${PROJECT_BINARY_DIR}/expat_config.h)
target_include_directories(expat PRIVATE ${PROJECT_BINARY_DIR})
target_compile_definitions(expat PRIVATE XML_STATIC XML_DTD XML_GE XML_NS XML_CONTEXT_BYTES=1024
  BYTEORDER=1234 $<$<PLATFORM_ID:Darwin>:HAVE_ARC4RANDOM_BUF>)
install(TARGETS expat)
install(FILES ${expat}/expat.h ${expat}/expat_external.h TYPE INCLUDE)
