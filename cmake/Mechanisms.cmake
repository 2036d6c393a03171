# Reads the list of mechanisms. Run as a script, this file checks what they use; -DROOT=... names another tree.

cmake_policy(VERSION 3.25)
if(NOT ROOT)
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH ROOT)
endif()

# shoal_mechanism(NAMEMechanism [USES name...])
macro(shoal_mechanism function)
    string(REGEX REPLACE "Mechanism$" "" name ${function})
    cmake_parse_arguments(${name} "" "" USES ${ARGN})
    list(APPEND SHOAL_MECHANISMS ${name})
endmacro()
include(${ROOT}/core/mechanisms/list.cmake)

# Gathers the mechanisms' files of one name for the layer that builds them.
#
# Sets `out` to those files, and writes core/mechanisms/all_<stem>.h in the build tree. That header includes the
# ones that are headers, and defines `signature` as `entry` once for each mechanism that has the file. In both
# `file` and `entry`, @name@, @Name@ and @NAME@ stand for the mechanism.
function(shoal_gather out stem file signature entry)
    set(files)
    set(includes "")
    set(entries "")
    foreach(name IN LISTS SHOAL_MECHANISMS)
        string(TOUPPER ${name} NAME)
        string(SUBSTRING ${NAME} 0 1 initial)
        string(SUBSTRING ${name} 1 -1 rest)
        set(Name ${initial}${rest})
        string(CONFIGURE "core/mechanisms/${name}/${file}" path @ONLY)
        file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
        if(NOT found)
            continue()
        endif()
        list(APPEND files ${found})
        if(path MATCHES "\\.h$")
            string(APPEND includes "#include \"${path}\"\n")
        endif()
        string(CONFIGURE " ${entry}" own @ONLY)
        string(APPEND entries "${own}")
    endforeach()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/core/mechanisms/all_${stem}.h
        CONTENT "#pragma once\n${includes}#define ${signature}${entries}\n")
    set(${out} ${files} PARENT_SCOPE)
endfunction()

# Copies headers with lists of parameters into `folder`, without the ranges, units and help texts. Sources find the
# copies first, and a copy is written only when it changes, so a change to a text rebuilds only what shows it.
function(shoal_copy_without_texts folder)
    foreach(header IN LISTS ARGN)
        file(READ ${header} text)
        string(REGEX REPLACE ", [^,\n]+, [^,\n]+, \"[^\"\n]*\", (Live|Restart), \"[^\n]*\"\\)" ", )" text "${text}")
        file(RELATIVE_PATH path ${ROOT} ${header})
        file(CONFIGURE OUTPUT ${folder}/${path} CONTENT "#line 1 \"@header@\"\n@text@" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    endforeach()
endfunction()

# Follows the uses from the last mechanism of `path`.
function(shoal_refuse_circles path)
    list(GET path -1 last)
    foreach(used IN LISTS ${last}_USES)
        if(NOT used IN_LIST SHOAL_MECHANISMS)
            message(FATAL_ERROR "${last} uses ${used}, which is no mechanism of core/mechanisms/list.cmake")
        elseif(used IN_LIST path)
            list(JOIN path " uses " circle)
            message(FATAL_ERROR "Mechanisms may not use each other in a circle: ${circle} uses ${used}")
        endif()
        shoal_refuse_circles("${path};${used}")
    endforeach()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    foreach(name IN LISTS SHOAL_MECHANISMS)
        shoal_refuse_circles(${name})
        file(GLOB_RECURSE sources ${ROOT}/core/mechanisms/${name}/*)
        foreach(source IN LISTS sources)
            file(STRINGS ${source} includes REGEX "^#include \"core/mechanisms/([^/]+/|all_headers|all_readings)")
            list(TRANSFORM includes REPLACE "^#include \"core/mechanisms/([^/\"]+).*" "\\1")
            list(REMOVE_ITEM includes ${name} ${${name}_USES})
            if(includes)
                message(FATAL_ERROR "${source} includes ${includes}; name the mechanism after USES in the line "
                    "of ${name}Mechanism in core/mechanisms/list.cmake")
            endif()
        endforeach()
    endforeach()
endif()
