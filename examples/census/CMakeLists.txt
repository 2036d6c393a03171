cmake_minimum_required(VERSION 3.16)
project(Census LANGUAGES CXX)

if(NOT TARGET Shoal::shoal)
    find_package(Shoal 0.1 REQUIRED)
endif()

add_executable(census census.cpp)
target_link_libraries(census PRIVATE Shoal::shoal)
