if(NOT PONG_CLIENT AND NOT PONG_TESTS)
    return()
endif()

# Everything that needs no window, which pong-bot and the tests share with pong.
pkg_check_modules(CLIENT_LIBS REQUIRED IMPORTED_TARGET inih miniupnpc)
file(GLOB sources CONFIGURE_DEPENDS session/*.c online/*.c storage/*.c visit/*.c)
add_library(pong_client STATIC ${sources})
target_link_libraries(pong_client PUBLIC pong_server PkgConfig::CLIENT_LIBS)

add_subdirectory(bot)
if(PONG_CLIENT)
    include(window.cmake)
endif()
