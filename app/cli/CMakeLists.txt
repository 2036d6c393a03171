find_package(nlohmann_json REQUIRED)

shoal_sources(sources .)
add_executable(shoal-cli ${sources})
target_link_libraries(shoal-cli PRIVATE shoal_core shoal_arguments nlohmann_json::nlohmann_json)
shoal_warnings(shoal-cli)
