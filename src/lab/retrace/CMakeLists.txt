find_package(nlohmann_json REQUIRED)

dexlab_layer(retrace PUBLIC dexlab::mapping PRIVATE nlohmann_json::nlohmann_json)
