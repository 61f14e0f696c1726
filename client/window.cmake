# pong, and a library of all its parts but main, which the window's tests share.
pkg_check_modules(WINDOW_LIBS REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18 harfbuzz fribidi
                  libqrencode)

file(GLOB sources CONFIGURE_DEPENDS platform/*.c screens/*.c screens/*/*.c)
add_library(pong_window STATIC ${sources})
include(${CMAKE_CURRENT_LIST_DIR}/assets.cmake)
embed_assets(pong_window)
include(${CMAKE_CURRENT_LIST_DIR}/language/languages.cmake)
add_languages(pong_window ${PONG_LANGUAGES})
target_compile_definitions(pong_window PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(pong_window PUBLIC pong_client PkgConfig::WINDOW_LIBS)

if(WIN32)
    target_link_libraries(pong_window PUBLIC dwrite)
else()
    pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)
    target_link_libraries(pong_window PUBLIC PkgConfig::FONTCONFIG)
endif()

add_executable(pong main.c)
target_link_libraries(pong pong_window)

# The page's own C is compiled here too, so that any build and the linters check it.
if(PONG_TESTS)
    file(GLOB sources CONFIGURE_DEPENDS web/*.c)
    add_library(pong_page_check OBJECT ${sources})
    target_link_libraries(pong_page_check pong_window)
endif()
