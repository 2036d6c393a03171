find_package(TBB REQUIRED)

shoal_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(shoal_validation STATIC ${sources})
target_link_libraries(shoal_validation PUBLIC shoal_core PRIVATE TBB::tbb)
target_precompile_headers(shoal_validation PRIVATE ${SHOAL_STD_HEADERS})
shoal_warnings(shoal_validation)

add_executable(shoal-validate main.cpp)
target_link_libraries(shoal-validate PRIVATE shoal_validation)
shoal_warnings(shoal-validate)
