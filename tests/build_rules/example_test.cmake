# Compiles the core part of the worked example in docs/architecture.md. Takes COMPILER, BUILD and INCLUDES.

set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
set(tree ${CMAKE_CURRENT_BINARY_DIR}/example_tree)
file(READ ${root}/docs/architecture.md page)
foreach(file parameters.h readings.h records.h song.cpp)
    if(NOT page MATCHES "// core/mechanisms/song/${file}\n([^`]*)```")
        message(FATAL_ERROR "The page lacks ${file}")
    endif()
    file(WRITE ${tree}/core/mechanisms/song/${file} "${CMAKE_MATCH_1}")
endforeach()

# Each of the build's lists ends in one macro, to which the example's is added.
function(add_to_list stem entry)
    file(READ ${BUILD}/core/mechanisms/all_${stem}.h text)
    string(STRIP "${text}" text)
    file(WRITE ${tree}/core/mechanisms/all_${stem}.h "${text} ${entry}\n#include \"core/mechanisms/song/${stem}.h\"\n")
endfunction()
add_to_list(parameters "SHOAL_SONG_TABLES(WORLD, SPECIES)")
add_to_list(readings "SHOAL_SONG_READINGS(READING, INPUT, ACTION)")
add_to_list(records "SHOAL_SONG_RECORDS(TABLE, QUANTITY)")

file(WRITE ${tree}/all.cpp "")
foreach(source mechanisms/song/song.cpp mechanisms/list.cpp records/table_schema.cpp)
    file(APPEND ${tree}/all.cpp "#include \"core/${source}\"\n")
endforeach()
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${tree} ${INCLUDES} ${tree}/all.cpp
    COMMAND_ERROR_IS_FATAL ANY)
