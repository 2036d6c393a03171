find_package(Boost REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(zstd REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

shoal_sources(sources base scenario world systems systems/simd observe records run run/history run/sweep bench)
add_library(shoal_core STATIC ${sources})
include(${PROJECT_SOURCE_DIR}/cmake/BuiltInScenarios.cmake)
shoal_embed_scenarios(shoal_core)
target_include_directories(shoal_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(shoal_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(shoal_core PUBLIC SHOAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(shoal_core
    PUBLIC Boost::headers fmt::fmt glm::glm Threads::Threads
    PRIVATE hwy::hwy nlohmann_json::nlohmann_json TBB::tbb tomlplusplus::tomlplusplus zstd::libzstd_shared)
target_precompile_headers(shoal_core PRIVATE ${SHOAL_STD_HEADERS})
shoal_warnings(shoal_core)

# Highway compiles each kernel file once for every instruction set, by including the file itself.
file(GLOB kernels CONFIGURE_DEPENDS systems/simd/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(SHOAL_SANITIZE MATCHES thread)
    # The file says why.
    set_source_files_properties(base/workers.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS SHOAL_THREAD_SANITIZER
        SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()

if(NOT MSVC)
    # The benchmark's baseline is defined at this level, whatever the build type.
    set_source_files_properties(bench/textbook.cpp PROPERTIES
        COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()
