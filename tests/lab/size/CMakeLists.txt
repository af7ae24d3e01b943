find_package(nlohmann_json REQUIRED)
dexlab_tests(size dexlab::size nlohmann_json::nlohmann_json)
add_dependencies(size_test dexlab dexlab-d8)
dexlab_python_tests(size)
