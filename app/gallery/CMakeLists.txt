add_executable(shoal-gallery EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(shoal-gallery PRIVATE shoal_scene)
shoal_warnings(shoal-gallery)

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(launcher ${XVFB_RUN} --auto-servernum)
endif()
add_custom_target(gallery
    COMMAND ${launcher} $<TARGET_FILE:shoal-gallery> ${PROJECT_SOURCE_DIR}/resources/gallery/shots.json
    COMMENT "Drawing resources/gallery"
    VERBATIM)
