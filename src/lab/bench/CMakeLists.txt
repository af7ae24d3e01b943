find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

dexlab_layer(bench EXCLUDE process/launcher/main.cc
  PUBLIC dexlab::history dexlab::support
  PRIVATE dexlab::analysis dexlab::flags dexlab::size
    nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# Static and never sanitised: its memory is the floor of every measurement.
add_executable(launcher process/launcher/main.cc)
target_include_directories(launcher PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(launcher PRIVATE -fno-sanitize=all -fno-exceptions)
target_link_options(launcher PRIVATE -fno-sanitize=all -static -s)
set_target_properties(launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
add_dependencies(dexlab_bench launcher)

dexlab_embed(dexlab_bench dexlab::bench::launcher_image ${CMAKE_CURRENT_BINARY_DIR}/bin/launcher)
dexlab_embed(dexlab_bench dexlab::bench::warm_driver_source workloads/WarmDriver.java)
