# Joining and playing a server. This is all that pong-bot needs.
file(GLOB sources CONFIGURE_DEPENDS session/*.c online/*.c)
list(FILTER sources EXCLUDE REGEX "/online/router[a-z_]*\\.c$")
add_library(pong_client STATIC ${sources})
target_link_libraries(pong_client PUBLIC pong_server)

# The rest that needs no window, which the tests share with pong.
if(PONG_CLIENT OR PONG_TESTS)
    pkg_check_modules(CLIENT_LIBS REQUIRED IMPORTED_TARGET inih miniupnpc)
    file(GLOB sources CONFIGURE_DEPENDS online/router*.c storage/*.c visit/*.c)
    list(FILTER sources EXCLUDE REGEX "/router_none\\.c$")
    target_sources(pong_client PRIVATE ${sources})
    target_link_libraries(pong_client PUBLIC PkgConfig::CLIENT_LIBS natpmp)
endif()

add_subdirectory(bot)
if(PONG_CLIENT)
    include(window.cmake)
endif()
