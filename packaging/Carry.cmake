# Copies into the installed tree TOP what its programs load, from the system and from Qt's folder QT.
# Writes the copied files' origins to LIST. packaging/archive runs it as a script.
cmake_minimum_required(VERSION 3.25)

# What Qt loads at run time, which no linker records.
file(GLOB loaded LIST_DIRECTORIES false RELATIVE ${QT}
    ${QT}/plugins/platforms/libqxcb.so ${QT}/plugins/platforms/libqoffscreen.so ${QT}/plugins/xcbglintegrations/*
    ${QT}/plugins/platforminputcontexts/* ${QT}/plugins/iconengines/* ${QT}/plugins/imageformats/*
    ${QT}/qml/QtQuick/* ${QT}/qml/QtQuick3D/* ${QT}/qml/QtQml/* ${QT}/qml/QtQml/WorkerScript/* ${QT}/qml/QtQml/Models/*)
set(carried)
foreach(file IN LISTS loaded)
    cmake_path(GET file PARENT_PATH folder)
    file(COPY ${QT}/${file} DESTINATION ${TOP}/lib/qt6/${folder})
    list(APPEND carried ${QT}/${file})
endforeach()

set(modules ${carried})
list(FILTER modules INCLUDE REGEX "\\.so$")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${TOP}/bin/shoal ${TOP}/bin/shoal-cli MODULES ${modules}
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES
        # The C and C++ runtimes.
        "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
        # The parts of the display that the graphics driver shares. The libraries that only find that driver are carried.
        "^lib(X11|X11-xcb|xcb|xcb-(glx|randr|shm|sync|xfixes))\\.so")
foreach(library IN LISTS libraries)
    file(COPY ${library} DESTINATION ${TOP}/lib FOLLOW_SYMLINK_CHAIN)
endforeach()

file(GLOB fonts /usr/share/fonts/truetype/dejavu/DejaVuSans*.ttf)
file(COPY ${fonts} DESTINATION ${TOP}/share/fonts)

list(APPEND carried ${libraries} ${fonts})
list(JOIN carried "\n" lines)
file(WRITE ${LIST} "${lines}\n")
