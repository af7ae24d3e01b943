find_package(nlohmann_json REQUIRED)
dexlab_tests(timing dexlab::timing nlohmann_json::nlohmann_json)

add_test(NAME timing.InstallsAloneAndCatchesUnbalancedUse
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_SOURCE_DIR})
