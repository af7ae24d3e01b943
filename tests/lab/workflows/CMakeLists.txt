find_package(nlohmann_json REQUIRED)

dexlab_tests(regressions nlohmann_json::nlohmann_json)
add_dependencies(regressions_test dexlab)
