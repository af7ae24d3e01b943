find_package(nlohmann_json REQUIRED)

dexlab_layer(bazel EXCLUDE dexbuilder_main.cc dexmerger_main.cc
  PUBLIC dexlab::driver PRIVATE nlohmann_json::nlohmann_json)

foreach(tool dexbuilder dexmerger)
  add_executable(dexlab-${tool} ${tool}_main.cc)
  target_link_libraries(dexlab-${tool} PRIVATE dexlab::bazel)
  dexlab_link_statically(dexlab-${tool})
endforeach()
