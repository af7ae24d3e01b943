find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

dexlab_layer(cli EXCLUDE main.cc
  PUBLIC dexlab::support dexlab::size dexlab::history dexlab::analysis dexlab::bench
    dexlab::workflows dexlab::server dexlab::retrace
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Optimising CLI11 triples its compile time to save microseconds.
set_source_files_properties(command_line.cc PROPERTIES COMPILE_OPTIONS -O0)

add_executable(dexlab main.cc)
target_link_libraries(dexlab PRIVATE dexlab::cli)
