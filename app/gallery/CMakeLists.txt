add_executable(shoal-gallery EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(shoal-gallery PRIVATE shoal_ui)
shoal_warnings(shoal-gallery)

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(launcher ${XVFB_RUN} --auto-servernum)
endif()
set(draw ${launcher} $<TARGET_FILE:shoal-gallery>)
add_custom_target(gallery
    COMMAND ${draw} resources/gallery
    COMMAND ${draw} docs/images lagoon --at 190 --suffix=-sunset
    COMMAND ${draw} docs/images lagoon --at 350 --suffix=-night
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Drawing resources/gallery"
    VERBATIM)
