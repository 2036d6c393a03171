# What the build refuses of mechanisms, and what a parameter's texts rebuild.

set(rules ${CMAKE_CURRENT_LIST_DIR}/../../cmake/Mechanisms.cmake)
set(tree ${CMAKE_CURRENT_BINARY_DIR}/small_tree)
file(REMOVE_RECURSE ${tree})
file(WRITE ${tree}/core/mechanisms/song/song.cpp
    "#include \"core/mechanisms/song/song.h\"\n#include \"core/mechanisms/echo/echo.h\"\n")

# An empty `refusal` expects the list to pass.
function(expect refusal song echo ear)
    file(WRITE ${tree}/core/mechanisms/list.cmake "shoal_mechanism(songMechanism ${song})\n"
        "shoal_mechanism(echoMechanism ${echo})\nshoal_mechanism(earMechanism ${ear})\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${tree} -P ${rules} RESULT_VARIABLE failed ERROR_VARIABLE said)
    string(REGEX REPLACE "[ \n]+" " " said "${said}")
    if((refusal AND NOT (failed AND said MATCHES "${refusal}")) OR (failed AND NOT refusal))
        message(SEND_ERROR "Expected \"${refusal}\", but the check said \"${said}\"")
    endif()
endfunction()

expect("" "USES echo ear" "USES ear" "")
expect("song.cpp includes echo.*songMechanism" "" "" "")
expect("song.cpp includes echo" "USES ear" "" "USES echo")
expect("circle: song uses echo uses song" "USES echo" "USES song" "")
expect("circle: song uses echo uses ear uses song" "USES echo" "USES ear" "USES song")
expect("song uses eco, which is no mechanism" "USES echo eco" "" "")

# The copy that sources include follows a parameter's default, and none of its texts.
function(copy_of out line)
    file(WRITE ${tree}/parameters.h "#define LIST(P) \\\n    P(Pair, coast, ${line})\n")
    file(WRITE ${tree}/copy.cmake "include(${rules})\nshoal_copy_without_texts(${tree}/copy ${tree}/parameters.h)\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${tree} -P ${tree}/copy.cmake COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${tree}/copy/parameters.h copy)
    set(${out} "${copy}" PARENT_SCOPE)
endfunction()

expect("" "USES echo" "" "")
copy_of(first [[(Pair{1, 2}), 0, 10, "s", Live, "Shortest, and longest."]])
copy_of(reworded [[(Pair{1, 2}), -1, 2 * kLongest, "m/s²", Restart, "Other \"words\" (in brackets); more."]])
copy_of(changed [[(Pair{1, 3}), 0, 10, "s", Live, "Shortest, and longest."]])
if(NOT first STREQUAL reworded OR first STREQUAL changed)
    message(SEND_ERROR "The copies are\n${first}\n${reworded}\n${changed}")
endif()
