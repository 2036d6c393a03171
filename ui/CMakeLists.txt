set(CMAKE_AUTOMOC ON)

# shoal_ui_layer(target FOLDERS pattern... USES layer... [LIBRARIES private...])
# All layers share the precompiled header of the first, so each uses it, directly or through another.
function(shoal_ui_layer target)
    cmake_parse_arguments(arg "" "" "FOLDERS;USES;LIBRARIES" ${ARGN})
    shoal_sources(sources ${arg_FOLDERS})
    shoal_layer(${target} SOURCES ${sources} USES ${arg_USES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    if(NOT target STREQUAL shoal_ui_widgets)
        target_precompile_headers(${target} REUSE_FROM shoal_ui_widgets)
    endif()
endfunction()

shoal_ui_layer(shoal_ui_widgets FOLDERS widgets widgets/* USES shoal_core)
target_link_libraries(shoal_ui_widgets PUBLIC Qt6::Widgets Qt6::Svg)
target_precompile_headers(shoal_ui_widgets PRIVATE
    ${SHOAL_STD_HEADERS} <QtCore> <QAction> <QBoxLayout> <QImage> <QLabel> <QPainter> <QWidget>)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(shoal_ui_widgets icons PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${icons})

shoal_ui_layer(shoal_ui_jobs FOLDERS jobs USES shoal_ui_widgets LIBRARIES Qt6::Concurrent)
add_subdirectory(scene)

shoal_ui_layer(shoal_ui_charts FOLDERS charts USES shoal_ui_widgets LIBRARIES Qt6::Charts)
shoal_ui_layer(shoal_ui_document FOLDERS document document/* USES shoal_ui_charts shoal_ui_jobs)
shoal_ui_layer(shoal_ui_run_charts FOLDERS charts/* USES shoal_ui_document)
shoal_ui_layer(shoal_ui_host FOLDERS host USES shoal_ui_run_charts shoal_scene)
# One library compiles faster than many; Layers.cmake keeps its folders apart.
shoal_ui_layer(shoal_ui_features FOLDERS features/* USES shoal_ui_host)
shoal_ui_layer(shoal_ui FOLDERS window window/* USES shoal_ui_features)

# The manual's pictures stand apart, so that editing a page does not compile them again.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*/*.png ${PROJECT_SOURCE_DIR}/docs/*/*.jpg)
qt_add_resources(shoal_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
qt_add_resources(shoal_ui manual_pictures PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pictures})
