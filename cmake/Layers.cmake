# A layer is a static library that may include only its own headers and those of the layers that it uses.
# Included, this file defines the rule; the rule runs it again as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    # shoal_layer(target SOURCES file... [USES layer...])
    function(shoal_layer target)
        cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
        set(visible ${arg_SOURCES})
        list(FILTER visible INCLUDE REGEX "\\.h$|_kernel\\.cpp$")
        foreach(used IN LISTS arg_USES)
            get_target_property(headers ${used} SHOAL_VISIBLE_HEADERS)
            list(APPEND visible ${headers})
        endforeach()
        list(REMOVE_DUPLICATES visible)

        set(rule ${CMAKE_CURRENT_BINARY_DIR}/${target}_layer)
        file(CONFIGURE OUTPUT ${rule}.cmake CONTENT
            "set(LAYER ${target})\nset(SOURCES \"${arg_SOURCES}\")\nset(VISIBLE \"${visible}\")\n")
        add_custom_command(OUTPUT ${rule}.checked
            COMMAND ${CMAKE_COMMAND} -DRULE=${rule} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${arg_SOURCES} ${rule}.cmake
            COMMENT "Checking what ${target} includes"
            VERBATIM)

        # As one of the library's sources, the check would wait for the layers below, and the compiler with it.
        add_custom_target(${target}_layer DEPENDS ${rule}.checked)
        add_library(${target} STATIC ${arg_SOURCES})
        add_dependencies(${target} ${target}_layer)
        set_target_properties(${target} PROPERTIES SHOAL_VISIBLE_HEADERS "${visible}")
        target_link_libraries(${target} PUBLIC ${arg_USES})
        shoal_warnings(${target})
    endfunction()
    return()
endif()

cmake_policy(VERSION 3.25)
include(${RULE}.cmake)
foreach(source IN LISTS SOURCES)
    file(STRINGS ${source} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    file(RELATIVE_PATH path ${ROOT} ${source})
    string(REGEX MATCH "^ui/features/[^/]+/" feature ${path})
    foreach(header IN LISTS includes)
        if(feature AND header MATCHES "^ui/features/" AND NOT header MATCHES "^${feature}")
            message(FATAL_ERROR "${source} includes ${header}, but a feature may use no other")
        endif()
        if(EXISTS ${ROOT}/${header} AND NOT "${ROOT}/${header}" IN_LIST VISIBLE)
            message(FATAL_ERROR "${source} includes ${header}, which is of a layer that ${LAYER} may not use")
        endif()
    endforeach()
endforeach()
file(TOUCH ${RULE}.checked)
