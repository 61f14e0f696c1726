# Each NAME_fuzz.c is a libFuzzer target. tests/fuzz/run makes the Clang build that they need. Any
# other build only compiles them, so that they keep up with the code that they test.
option(PONG_FUZZ "Link the libFuzzer targets" OFF)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c)
if(PONG_FUZZ)
    foreach(source ${fuzzers})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_link_libraries(${name} pong_client)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    endforeach()
else()
    add_library(pong_fuzzers OBJECT ${fuzzers})
    target_link_libraries(pong_fuzzers pong_client)
endif()
