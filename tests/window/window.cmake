# Tests that need SDL. They run on its dummy video driver, so they need no display.
if(NOT TARGET pong_window)
    return()
endif()

file(GLOB rig CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/rig*.c ${CMAKE_CURRENT_LIST_DIR}/tour*.c)
add_library(pong_rig STATIC ${rig})
target_link_libraries(pong_rig PUBLIC pong_window pong_support)
target_compile_definitions(pong_rig PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB window_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_test.c)
foreach(source ${window_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} pong_rig)
    target_compile_definitions(${name} PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
                         "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/e2e/leaks.supp'")
endforeach()

# It is much the longest test, so it starts first.
set_tests_properties(layout_test PROPERTIES COST 1000)

target_sources(ear_test PRIVATE ${CMAKE_CURRENT_LIST_DIR}/listener.c)
target_link_options(ear_test PRIVATE -Wl,--wrap=sound_play)
add_languages(typeset_test ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/languages)
target_sources(sight_test PRIVATE ${CMAKE_CURRENT_LIST_DIR}/sight.c)
add_languages(senses_test ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/languages)
target_link_options(senses_test PRIVATE -Wl,--wrap=sound_play)

add_executable(pong-mirror ${CMAKE_CURRENT_LIST_DIR}/mirror_main.c ${PROJECT_SOURCE_DIR}/client/web/mirror.c)
target_link_libraries(pong-mirror pong_rig)
