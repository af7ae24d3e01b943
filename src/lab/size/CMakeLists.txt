find_package(nlohmann_json REQUIRED)

dexlab_layer(size
  PUBLIC dexlab::android dexlab::archive dexlab::common dexlab::dex dexlab::elf dexlab::mapping
  PRIVATE nlohmann_json::nlohmann_json)
