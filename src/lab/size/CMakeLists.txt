find_package(nlohmann_json REQUIRED)

dexlab_layer(size PUBLIC dexlab::archive dexlab::common dexlab::dex dexlab::mapping
  PRIVATE nlohmann_json::nlohmann_json)
