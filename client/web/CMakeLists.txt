# The page: the client and the server's core, compiled by Emscripten. build.sh configures this.
set(root ${PROJECT_SOURCE_DIR})
add_compile_options(-Wno-missing-field-initializers) # clang warns where gcc does not

# Every C file but those that need a socket, a thread or a database, whose paths start as below. A
# file in this folder replaces the one with the same name in client/platform or client/online, and
# unicode.c replaces the one in shared/protocol.
set(native client/bot/ client/main.c client/online/hosting_store.c
           client/online/lan_scan.c client/online/router server/daemon/
           server/server.c server/store/ server/udp_sockets.c server/waiter.c server/web/
           shared/net/enet/ shared/os/posix_child.c shared/os/windows
           shared/protocol/unicode.c shared/web/)
file(GLOB own CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE sources RELATIVE ${root} CONFIGURE_DEPENDS ${root}/client/*.c ${root}/server/*.c
     ${root}/shared/*.c)
list(TRANSFORM own REPLACE ".*/" "client/(platform|online|web)/" OUTPUT_VARIABLE replaced)
foreach(start ${native} ${replaced})
    list(FILTER sources EXCLUDE REGEX "^${start}")
endforeach()
list(TRANSFORM sources PREPEND ${root}/)

# An archive, so that what only the desktop calls is left out of the link.
add_library(pong_portable STATIC ${sources})
target_include_directories(pong_portable SYSTEM BEFORE PUBLIC ${PAGE_LIBRARIES}/include)
target_compile_definitions(pong_portable PUBLIC SDL_MAIN_HANDLED)
include(${root}/client/language/languages.cmake)
add_languages(pong_portable ${PONG_LANGUAGES})

# Each function in browser.h calls the one of that name in page/browser.js.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS browser.h page.h)
file(READ browser.h header)
string(REGEX MATCHALL "browser_[a-z_]+\\(" imports "${header}")
list(TRANSFORM imports REPLACE "browser_(.*)\\("
     "browser_\\1: function() { return Module.browser.\\1.apply(null, arguments) },")
list(JOIN imports "\n" imports)
file(CONFIGURE OUTPUT imports.js CONTENT [[
mergeInto(LibraryManager.library, {
@imports@
// A third pixel to a CSS pixel can hardly be seen, and more than doubles the work of drawing.
emscripten_get_device_pixel_ratio: function() { return Math.min(devicePixelRatio, 2) },
emscripten_get_now: function() { return Module.browser.now() },
// Emscripten's own lets an exception through where a browser's policy denies controllers.
emscripten_sample_gamepad_data__deps: ["$JSEvents"],
emscripten_sample_gamepad_data: function() {
    try {
        JSEvents.lastGamepadState = navigator.getGamepads();
    } catch (error) {
        JSEvents.lastGamepadState = [];
    }
    return 0;
},
});
]] @ONLY)

file(READ page.h header)
string(REGEX MATCHALL "page_[a-z_]+\\(" exports "${header}")
list(TRANSFORM exports REPLACE "(.*)\\(" "_\\1")
list(JOIN exports , exports)

set(runtime FS,ccall,UTF8ToString,stringToUTF8)
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
    string(APPEND runtime ,HEAPU8) # which earlier versions export unasked
endif()

add_executable(program ${own})
file(GLOB libraries ${PAGE_LIBRARIES}/lib/*.a)
target_link_libraries(program pong_portable ${libraries})
set_target_properties(program PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/imports.js)
target_link_options(program PRIVATE
    --no-entry --js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js
    -Wl,--wrap=rename,--wrap=remove # see storage_hooks.c
    -sMODULARIZE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=${runtime})

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/* worker/* ${PONG_LANGUAGES}/*.p[oy])
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/page/index.html
    COMMAND ${CMAKE_COMMAND} -DLIBRARIES=${PAGE_LIBRARIES}
            -DCATALOGUE_FOLDER=${CMAKE_CURRENT_BINARY_DIR}/pong_portable-languages/catalogues
            -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
    DEPENDS program assemble.cmake ${page_files} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_target(page ALL DEPENDS ${PROJECT_BINARY_DIR}/page/index.html)
