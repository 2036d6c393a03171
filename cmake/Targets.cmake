# Settings that every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Qt's `emit` macro breaks oneTBB.
add_compile_definitions(QT_NO_KEYWORDS)

if(MSVC)
    add_compile_options(/fp:precise /utf-8)
else()
    # A fused multiply-add rounds once, so contraction would make results depend on the processor.
    add_compile_options(-ffp-contract=off -fno-math-errno)
endif()

# The kernels are vectorized by hand, so -O3 would only lengthen the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12's optimizer raises these inside std::string.
    add_compile_options("$<$<CONFIG:Release>:-Wno-restrict;-Wno-array-bounds;-Wno-stringop-overread>")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # By default GCC stops to collect its garbage long before a job's memory is used.
    add_compile_options($<$<CONFIG:Release>:--param=ggc-min-heapsize=786432>)
endif()

if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC takes a source that a unity file includes for a header.
    add_compile_options(-Wno-subobject-linkage)
endif()

if(SHOAL_SANITIZE)
    add_compile_options(-fsanitize=${SHOAL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SHOAL_SANITIZE})
endif()

# Sets `out` to the sources and headers that lie directly in the given folders.
function(shoal_sources out)
    set(patterns)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns ${folder}/*.cpp ${folder}/*.h)
    endforeach()
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    set(${out} ${files} PARENT_SCOPE)
endfunction()

function(shoal_warnings target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wnon-virtual-dtor)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR "${SHOAL_WERROR}")
endfunction()

# For code that only calls the layers, which then compiles faster. Not for a layer: those share a precompiled header,
# and GCC can crash on one that was made at another level.
function(shoal_optimize_lightly)
    if(NOT MSVC)
        set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
    endif()
endfunction()

set(SHOAL_STD_HEADERS
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <unordered_map> <variant> <vector> <fmt/format.h> <glm/vec3.hpp> <glm/geometric.hpp>)
