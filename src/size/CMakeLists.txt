find_package(nlohmann_json REQUIRED)

dexlab_layer(size PUBLIC dexlab::dex dexlab::support PRIVATE nlohmann_json::nlohmann_json)
