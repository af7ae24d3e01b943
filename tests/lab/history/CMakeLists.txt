find_package(nlohmann_json REQUIRED)
find_package(SQLiteCpp REQUIRED)
dexlab_tests(history dexlab::history nlohmann_json::nlohmann_json SQLiteCpp)
