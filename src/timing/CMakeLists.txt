# Builds as part of dexlab, or alone: cmake -S src/timing -B build/timing
cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(dexlab-timing LANGUAGES CXX)
endif()
include(GNUInstallDirs)

add_library(dexlab_timing STATIC
  json_report.cc merger.cc probes.cc recorder.cc text_report.cc timing.cc)
add_library(dexlab::timing ALIAS dexlab_timing)
set_target_properties(dexlab_timing PROPERTIES EXPORT_NAME timing POSITION_INDEPENDENT_CODE ON)
target_compile_features(dexlab_timing PUBLIC cxx_std_20)
target_sources(dexlab_timing PUBLIC FILE_SET HEADERS BASE_DIRS include
  FILES include/dexlab/timing.h)

install(TARGETS dexlab_timing EXPORT dexlab-timing
  ARCHIVE COMPONENT timing
  FILE_SET HEADERS COMPONENT timing)
install(EXPORT dexlab-timing NAMESPACE dexlab:: FILE dexlab-timing-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/dexlab-timing COMPONENT timing)
