# The installed library. It hides the core, so its users need none of the core's dependencies to build.
shoal_sources(sources . shoal)
add_library(shoal_api SHARED ${sources})
add_library(Shoal::shoal ALIAS shoal_api)
target_include_directories(shoal_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(shoal_api INTERFACE cxx_std_17)
target_link_libraries(shoal_api PRIVATE shoal_core)
target_link_options(shoal_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(shoal_api PROPERTIES
    OUTPUT_NAME shoal
    EXPORT_NAME shoal
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
shoal_warnings(shoal_api)
