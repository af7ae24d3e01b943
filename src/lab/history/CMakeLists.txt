find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)

dexlab_layer(history PUBLIC dexlab::common PRIVATE SQLiteCpp nlohmann_json::nlohmann_json)
