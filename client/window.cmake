# pong, and a library of all its parts but main, which the window's tests share.
pkg_check_modules(WINDOW_LIBS REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)

# Compiles a file from assets/ in, as the constant that platform/assets.h declares.
function(embed_asset name file)
    set(path ${PROJECT_SOURCE_DIR}/assets/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
    file(CONFIGURE OUTPUT ${name}.c CONTENT [[
#include "client/platform/assets.h"
static const unsigned char BYTES[] = {@bytes@};
const Asset @name@ = {BYTES, sizeof BYTES};
]] @ONLY)
    target_sources(pong_window PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS platform/*.c screens/*.c screens/*/*.c)
add_library(pong_window STATIC ${sources})
embed_asset(ASSET_FONT Jura-Bold.otf)
embed_asset(ASSET_ICON icon.bmp)
target_compile_definitions(pong_window PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(pong_window PUBLIC pong_client PkgConfig::WINDOW_LIBS)

add_executable(pong main.c)
target_link_libraries(pong pong_window)
