find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)

dexlab_layer(size PUBLIC dexlab::dex dexlab::support
  PRIVATE nlohmann_json::nlohmann_json tsl::robin_map)
