# Joining and playing a server. This is all that pong-bot needs.
file(GLOB sources CONFIGURE_DEPENDS language/*.c session/*.c online/*.c storage/*.c wording/*.c)
list(FILTER sources EXCLUDE REGEX "/(online/router|storage/setting)[a-z_]*\\.c$")
add_library(pong_client STATIC ${sources})
target_link_libraries(pong_client PUBLIC pong_store)

# The rest that needs no window, which the tests share with pong.
if(PONG_CLIENT OR PONG_TESTS)
    pkg_check_modules(CLIENT_LIBS REQUIRED IMPORTED_TARGET inih miniupnpc)
    file(GLOB sources CONFIGURE_DEPENDS online/router*.c storage/setting*.c visit/*.c)
    list(FILTER sources EXCLUDE REGEX "/router_none\\.c$")
    target_sources(pong_client PRIVATE ${sources})
    find_library(NATPMP natpmp REQUIRED) # it has no pkg-config file
    target_link_libraries(pong_client PUBLIC ${NATPMP} PkgConfig::CLIENT_LIBS)
    set_property(SOURCE online/router_natpmp.c PROPERTY COMPILE_DEFINITIONS NATPMP_STATICLIB) # for Windows

    set(PONG_DEFAULT_SERVER "" CACHE STRING "HOST[:PORT] or https URL that the game offers until it has joined another")
    if(NOT PONG_DEFAULT_SERVER MATCHES "^((https://)?[A-Za-z0-9.-]+(:[0-9]+)?(/[A-Za-z0-9._/-]*)?)?$")
        message(FATAL_ERROR "Write PONG_DEFAULT_SERVER as HOST, HOST:PORT or an https URL, in ASCII")
    endif()
    set_property(SOURCE storage/settings.c PROPERTY COMPILE_DEFINITIONS
                 "PONG_DEFAULT_SERVER=\"${PONG_DEFAULT_SERVER}\"")
endif()

add_subdirectory(bot)
if(PONG_CLIENT)
    include(window.cmake)
endif()
