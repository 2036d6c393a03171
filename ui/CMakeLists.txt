set(CMAKE_AUTOMOC ON)
set(qt_headers <QtCore> <QAction> <QBoxLayout> <QImage> <QLabel> <QPainter> <QWidget>)

add_subdirectory(scene)

shoal_sources(sources widgets document models charts exports panels window)
add_library(shoal_ui STATIC ${sources})
target_link_libraries(shoal_ui PUBLIC shoal_scene Qt6::Charts Qt6::Svg)
target_precompile_headers(shoal_ui PRIVATE ${SHOAL_STD_HEADERS} ${qt_headers})
shoal_warnings(shoal_ui)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(shoal_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${icons})
