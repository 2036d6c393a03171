find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
# Its definition for debug builds would keep the other layers from sharing a precompiled header with base.
set_property(TARGET TBB::tbb PROPERTY INTERFACE_COMPILE_DEFINITIONS)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(zstd REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
# The CMake package of libzip also demands its command-line tools.
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
find_path(DATE_INCLUDE_DIR date/date.h REQUIRED)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/BuiltInScenarios.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Mechanisms.cmake)
shoal_gather(parameters parameters parameters.h "SHOAL_ALL_TABLES(WORLD, SPECIES)" "SHOAL_@NAME@_TABLES(WORLD, SPECIES)")
shoal_gather(checks checks checks.cpp "SHOAL_ALL_CHECKS(EACH)" "EACH(check@Name@)")
shoal_gather(records records records.h "SHOAL_ALL_RECORDS(TABLE, QUANTITY)" "SHOAL_@NAME@_RECORDS(TABLE, QUANTITY)")
shoal_gather(readings readings readings.h "SHOAL_ALL_READINGS(READING, INPUT, ACTION)" "SHOAL_@NAME@_READINGS(READING, INPUT, ACTION)")
shoal_gather(unused snapshots snapshot.h "SHOAL_ALL_SNAPSHOTS(WORLD, FOCUS)" "SHOAL_@NAME@_SNAPSHOT(WORLD, FOCUS)")
shoal_gather(captures captures capture.cpp "SHOAL_ALL_CAPTURES(EACH)" "EACH(capture@Name@)")
shoal_gather(unused headers "@name@.h" SHOAL_ALL_HEADERS "")
shoal_gather(unused stages "@name@.cpp" "SHOAL_ALL_MECHANISMS(EACH)" "EACH(@name@Mechanism)")

# Each layer uses those above it in this file.
function(shoal_core_layer name)
    cmake_parse_arguments(arg "" "" "WITH;WITHOUT;LIBRARIES" ${ARGN})
    shoal_sources(sources ${name} ${name}/*)
    list(REMOVE_ITEM sources ${arg_WITHOUT})
    shoal_layer(shoal_${name} SOURCES ${sources} ${arg_WITH} USES ${top})
    target_link_libraries(shoal_${name} PRIVATE ${arg_LIBRARIES})
    if(top)
        target_precompile_headers(shoal_${name} REUSE_FROM shoal_base)
    endif()
    set(top shoal_${name} PARENT_SCOPE)
endfunction()

shoal_core_layer(base LIBRARIES TBB::tbb)
shoal_core_layer(scenario WITH ${parameters} ${readings} ${checks} LIBRARIES ICU::uc nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
shoal_core_layer(records WITH ${records} LIBRARIES nlohmann_json::nlohmann_json zstd::libzstd_shared)
shoal_core_layer(world LIBRARIES hwy::hwy)
shoal_core_layer(measures LIBRARIES hwy::hwy)
shoal_core_layer(mechanisms WITHOUT ${parameters} ${readings} ${checks} ${records} ${captures} LIBRARIES hwy::hwy)
shoal_core_layer(control)
shoal_core_layer(sim WITH ${captures})
shoal_core_layer(history LIBRARIES nlohmann_json::nlohmann_json)
shoal_core_layer(playback)
shoal_core_layer(tracks LIBRARIES ${CSV_LIBRARY} ${ZIP_LIBRARY} ICU::uc)
shoal_core_layer(experiments LIBRARIES Eigen3::Eigen nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
shoal_core_layer(bench)
add_library(shoal_core ALIAS ${top})

file(GLOB_RECURSE mechanism_files CONFIGURE_DEPENDS mechanisms/*.h mechanisms/*.cpp)
add_custom_command(OUTPUT uses.checked
    COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/Mechanisms.cmake
    COMMAND ${CMAKE_COMMAND} -E touch uses.checked
    DEPENDS ${mechanism_files} mechanisms/list.cmake
    COMMENT "Checking what each mechanism uses"
    VERBATIM)
add_custom_target(shoal_mechanism_uses DEPENDS uses.checked)
add_dependencies(shoal_mechanisms shoal_mechanism_uses)

shoal_copy_without_texts(${PROJECT_BINARY_DIR}/without_texts ${parameters}
    ${CMAKE_CURRENT_SOURCE_DIR}/scenario/schema/parameter_table.h ${CMAKE_CURRENT_SOURCE_DIR}/scenario/zone.h)
# The one file that needs the texts.
set_source_files_properties(scenario/schema/parameter_lists.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR} SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(shoal_base PUBLIC ${PROJECT_BINARY_DIR}/without_texts ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_include_directories(shoal_base SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_include_directories(shoal_measures SYSTEM PRIVATE ${NANOFLANN_INCLUDE_DIR})
target_include_directories(shoal_tracks SYSTEM PRIVATE ${DATE_INCLUDE_DIR})
target_compile_definitions(shoal_base PUBLIC SHOAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(shoal_base PUBLIC fmt::fmt glm::glm Threads::Threads)
target_include_directories(shoal_base SYSTEM PUBLIC ${BOOST_INCLUDE_DIR})
target_precompile_headers(shoal_base PRIVATE ${SHOAL_STD_HEADERS})
shoal_embed_scenarios(shoal_scenario)

# What libc++, and so a Mac, may lack.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_to_chars version SHOAL_HAS_FROM_CHARS)
check_cxx_symbol_exists(__cpp_lib_jthread version SHOAL_HAS_JTHREAD)
if(NOT SHOAL_HAS_FROM_CHARS)
    find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
    target_include_directories(shoal_base SYSTEM PUBLIC ${FAST_FLOAT_INCLUDE_DIR})
endif()
if(NOT SHOAL_HAS_JTHREAD)
    target_compile_options(shoal_base PUBLIC -fexperimental-library)
endif()
# Boost before 1.80 would use std::unary_function, which libc++ has dropped.
set_property(TARGET shoal_playback shoal_experiments APPEND PROPERTY COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE=)

# Highway compiles each kernel file once for every instruction set, by including the file itself.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.cpp)
list(APPEND kernels world/simd/dispatch.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(SHOAL_SANITIZE MATCHES thread)
    # The file says why.
    set_source_files_properties(base/workers.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS SHOAL_THREAD_SANITIZER
        SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()

if(NOT MSVC)
    # Formulas run as plain loops over rows, which these let the compiler vectorize without changing a bit.
    set_source_files_properties(scenario/formula/machine.cpp PROPERTIES
        COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    # Eigen is unusably slow without optimization.
    set_source_files_properties(experiments/fit/surrogate.cpp PROPERTIES
        COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    # The benchmark's baseline is defined at this level, whatever the build type.
    set_source_files_properties(bench/textbook.cpp PROPERTIES
        COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()
