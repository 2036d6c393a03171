shoal_sources(sources .)
add_executable(shoal ${sources})
target_link_libraries(shoal PRIVATE shoal_ui)
shoal_warnings(shoal)
