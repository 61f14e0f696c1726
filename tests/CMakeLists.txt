# Files are found by name: NAME_test.c and NAME_test.py are tests, NAME_main.c is the program
# pong-NAME, and every other C file here joins a library that both may use.
pkg_check_modules(TEST_LIBS REQUIRED IMPORTED_TARGET cmocka libcjson)
find_package(Python3 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS tools/*.c sim/*.c unit/*.c bench/*.c)
list(FILTER support EXCLUDE REGEX "_(test|main)\\.c$")
add_library(pong_support STATIC ${support})
target_link_libraries(pong_support PUBLIC pong_bot pong_store PkgConfig::TEST_LIBS)

file(GLOB programs CONFIGURE_DEPENDS tools/*_main.c bench/*_main.c)
foreach(source ${programs})
    string(REGEX REPLACE ".*/(.*)_main\\.c" "pong-\\1" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} pong_support)
endforeach()

# The tests in figures/ are left out unless ctest is given `-C figures`, as by `./run bench figures`.
function(register_test name file)
    if(file MATCHES "/figures/[^/]*$")
        add_test(NAME ${name} CONFIGURATIONS figures COMMAND ${ARGN})
        set_tests_properties(${name} PROPERTIES LABELS figures)
    else()
        add_test(NAME ${name} COMMAND ${ARGN})
    endif()
endfunction()

file(GLOB tests CONFIGURE_DEPENDS unit/*_test.c sim/*_test.c figures/*_test.c)
foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} pong_support)
    target_compile_definitions(${name} PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    register_test(${name} ${source} ${name})
endforeach()

include(${PROJECT_SOURCE_DIR}/client/language/languages.cmake)
add_languages(language_test ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/languages)

# It is also preloaded into programs that have no sanitizer.
add_library(sabotage MODULE figures/sabotage.c)
target_compile_options(sabotage PRIVATE -fno-sanitize=all)
target_link_options(sabotage PRIVATE -fno-sanitize=all)
target_link_libraries(sabotage Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB scripts CONFIGURE_DEPENDS unit/*_test.py e2e/*_test.py figures/*_test.py)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    register_test(${name} ${script} Python3::Interpreter ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PONG_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 170
                         SKIP_REGULAR_EXPRESSION "\nunittest.case.SkipTest: ")
endforeach()

include(fuzz/fuzz.cmake)
include(window/window.cmake)
