find_package(nlohmann_json REQUIRED)
dexlab_tests(server dexlab::server nlohmann_json::nlohmann_json)
