# Compiles a file from assets/ in, as the constant that platform/assets.h declares.
function(embed_asset target name file)
    set(path ${PROJECT_SOURCE_DIR}/assets/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
    file(CONFIGURE OUTPUT ${name}.c CONTENT [[
#include "client/platform/assets.h"
static const unsigned char BYTES[] = {@bytes@};
const Asset @name@ = {BYTES, sizeof BYTES};
]] @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

function(embed_assets target)
    embed_asset(${target} ASSET_FONT Jura-Bold.otf)
    embed_asset(${target} ASSET_ICON icon.bmp)
endfunction()
