cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(dexlab-timing REQUIRED)
add_executable(consumer main.cc)
target_link_libraries(consumer PRIVATE dexlab::timing)
