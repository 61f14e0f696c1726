# The page's libraries, compiled straight from Debian's unpatched sources in SOURCES. Their own
# configure steps take minutes under Emscripten, and find nothing that is not stated here.
cmake_minimum_required(VERSION 3.22)
project(page_libraries LANGUAGES C)

add_compile_options(-w)
include_directories(BEFORE ${SOURCES}/libsdl2/include) # Emscripten carries SDL 1's headers

# library(NAME PACKAGE PATTERN...)
function(library name package)
    list(TRANSFORM ARGN PREPEND ${SOURCES}/${package}/)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    install(TARGETS ${name})
    install(FILES ${SOURCES}/${package}/debian/copyright DESTINATION licences RENAME ${package}.txt)
endfunction()

set(parts . atomic audio cpuinfo dynapi events file haptic hidapi joystick libm locale misc power
          render sensor stdlib thread timer video */emscripten audio/disk audio/dummy loadso/dlopen
          render/opengles2 render/software sensor/dummy thread/generic timer/unix)
list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")
library(SDL2 libsdl2 ${parts})
target_compile_definitions(SDL2 PRIVATE SDL_HAVE_YUV=0 SDL_HAVE_RLE=0)
# Emscripten 3.1.6 lacks this macro, so the page's link step names those dependencies instead.
target_compile_options(SDL2 PRIVATE "-DEM_JS_DEPS(...)=")
install(DIRECTORY ${SOURCES}/libsdl2/include/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)

# Only the modules that the game's one font needs.
set(parts base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
          base/ftsystem cff/cff psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth)
list(TRANSFORM parts REPLACE ".+" "src/\\0.c")
library(freetype freetype ${parts})
file(WRITE ${PROJECT_BINARY_DIR}/modules.h "
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)\n")
file(WRITE ${PROJECT_BINARY_DIR}/options.h "#include <freetype/config/ftoption.h>\n")
foreach(option FT_CONFIG_OPTION_USE_ZLIB FT_CONFIG_OPTION_MAC_FONTS FT_CONFIG_OPTION_SVG
               FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK TT_CONFIG_OPTION_EMBEDDED_BITMAPS
               TT_CONFIG_OPTION_COLOR_LAYERS TT_SUPPORT_COLRV1 TT_CONFIG_OPTION_BDF
               FT_CONFIG_OPTION_ADOBE_GLYPH_LIST)
    file(APPEND ${PROJECT_BINARY_DIR}/options.h "#undef ${option}\n")
endforeach()
target_include_directories(freetype PUBLIC ${SOURCES}/freetype/include ${PROJECT_BINARY_DIR})
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY
                           PUBLIC FT_CONFIG_MODULES_H="modules.h" FT_CONFIG_OPTIONS_H="options.h")

library(SDL2_ttf libsdl2-ttf SDL_ttf.c)
target_link_libraries(SDL2_ttf freetype)

set(sodium ${SOURCES}/libsodium/src/libsodium)
set(parts * */* */*/* */*/*/*)
list(TRANSFORM parts REPLACE ".+" "src/libsodium/\\0/*.c")
library(sodium libsodium ${parts})
configure_file(${sodium}/../../builds/msvc/version.h ${sodium}/include/sodium/version.h COPYONLY)
target_include_directories(sodium PRIVATE ${sodium}/include/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
target_compile_options(sodium PRIVATE -O2) # stretching a password holds up the page
install(DIRECTORY ${sodium}/include/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)

library(qrencode qrencode bitstream.c *mask.c *qrspec.c qrencode.c qrinput.c rsecc.c split.c)
target_compile_definitions(qrencode PRIVATE STATIC_IN_RELEASE=static MAJOR_VERSION=4
                           MINOR_VERSION=0 MICRO_VERSION=0 VERSION="4" HAVE_STRDUP)

library(utf8proc utf8proc utf8proc.c)
library(inih libinih ini.c)
install(FILES ${SOURCES}/libsdl2-ttf/SDL_ttf.h ${SOURCES}/qrencode/qrencode.h
              ${SOURCES}/utf8proc/utf8proc.h ${SOURCES}/libinih/ini.h TYPE INCLUDE)
