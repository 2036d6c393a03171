find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

shoal_sources(sources . import)
add_library(shoal_scene STATIC ${sources})
target_link_libraries(shoal_scene
    PUBLIC shoal_core Qt6::Widgets Qt6::Quick Qt6::QuickWidgets Qt6::Quick3D
    PRIVATE assimp::assimp meshoptimizer::meshoptimizer)
target_include_directories(shoal_scene SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(import/texture_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(shoal_scene PRIVATE ${SHOAL_STD_HEADERS} ${qt_headers})
shoal_warnings(shoal_scene)

file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/qml/*.qml ${PROJECT_SOURCE_DIR}/resources/shaders/*
    ${PROJECT_SOURCE_DIR}/resources/models/*.glb ${PROJECT_SOURCE_DIR}/resources/gallery/*.jpg)
if(assets)
    qt_add_resources(shoal_scene scene PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${assets})
endif()
