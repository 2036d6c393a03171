add_executable(shoal-pictures EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(shoal-pictures PRIVATE shoal_ui)
shoal_warnings(shoal-pictures)

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(launcher ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1366x768x24 -nolisten tcp")
endif()
add_custom_target(pictures
    COMMAND ${launcher} $<TARGET_FILE:shoal-pictures> ${PROJECT_SOURCE_DIR}/docs/images
    COMMENT "Taking the pictures of the window in docs/images"
    VERBATIM)
