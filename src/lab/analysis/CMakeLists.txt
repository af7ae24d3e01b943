find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)

dexlab_layer(analysis PUBLIC dexlab::history nlohmann_json::nlohmann_json PRIVATE Boost::headers)
