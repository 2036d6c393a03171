find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

shoal_ui_layer(shoal_scene_frame FOLDERS frame USES shoal_ui_widgets)
target_link_libraries(shoal_scene_frame PUBLIC Qt6::Quick Qt6::QuickWidgets Qt6::Quick3D)
shoal_ui_layer(shoal_scene_import FOLDERS import USES shoal_ui_widgets
    LIBRARIES assimp::assimp meshoptimizer::meshoptimizer)
shoal_ui_layer(shoal_scene_creatures FOLDERS creatures USES shoal_scene_frame shoal_scene_import
    LIBRARIES Qt6::Concurrent)
shoal_ui_layer(shoal_scene_settings FOLDERS settings USES shoal_scene_creatures)
shoal_ui_layer(shoal_scene_environment FOLDERS environment USES shoal_scene_frame)
shoal_ui_layer(shoal_scene_overlays FOLDERS overlays USES shoal_scene_environment shoal_scene_settings)
shoal_ui_layer(shoal_scene_camera FOLDERS camera USES shoal_scene_settings)
shoal_ui_layer(shoal_scene_stage FOLDERS stage USES shoal_scene_overlays shoal_scene_camera)
shoal_ui_layer(shoal_scene_view FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} USES shoal_scene_stage)
shoal_ui_layer(shoal_scene FOLDERS capture USES shoal_scene_view shoal_ui_jobs)

# The types that QML may use. qmllint reads their description from the output directory.
qt_extract_metatypes(shoal_scene_creatures)
qt_add_qml_module(shoal_scene_stage URI Shoal VERSION 1.0 NO_PLUGIN DEPENDENCIES QtQuick QtQuick3D
    RESOURCE_PREFIX / OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml/Shoal)
target_include_directories(shoal_scene_stage PRIVATE stage)

target_include_directories(shoal_scene_import SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(import/texture_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/qml/*.qml ${PROJECT_SOURCE_DIR}/resources/shaders/*
    ${PROJECT_SOURCE_DIR}/resources/models/*.glb ${PROJECT_SOURCE_DIR}/resources/gallery/*.jpg)
qt_add_resources(shoal_scene_frame scene PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${assets})
