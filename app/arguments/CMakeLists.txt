find_package(CLI11 REQUIRED)

add_library(shoal_arguments STATIC arguments.cpp)
target_link_libraries(shoal_arguments PUBLIC shoal_scenario PRIVATE CLI11::CLI11)
shoal_warnings(shoal_arguments)
