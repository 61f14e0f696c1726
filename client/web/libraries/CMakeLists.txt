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

# SDL reads the keys, pointers and controllers. The browser draws and plays the sound, so those parts
# are switched off, as SDL's own configure step would.
set(parts . atomic cpuinfo dynapi events file haptic hidapi joystick libm render sensor stdlib thread
          timer video joystick/emscripten video/emscripten loadso/dummy thread/generic timer/unix)
list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")
library(SDL2 libsdl2 ${parts})
file(WRITE ${PROJECT_BINARY_DIR}/options.h "#include <SDL_config.h>\n")
foreach(option VIDEO_OPENGL_EGL VIDEO_OPENGL_ES2 VIDEO_RENDER_OGL_ES2 SENSOR_DUMMY LOADSO_DLOPEN)
    file(APPEND ${PROJECT_BINARY_DIR}/options.h "#undef SDL_${option}\n")
endforeach()
target_compile_definitions(SDL2 PRIVATE SDL_LEAN_AND_MEAN SDL_RENDER_DISABLED SDL_AUDIO_DISABLED
                           SDL_SENSOR_DISABLED SDL_LOADSO_DISABLED)
# Emscripten 3.1.6 lacks EM_JS_DEPS, so the page's link step names those dependencies instead.
target_compile_options(SDL2 PRIVATE -Oz -include${PROJECT_BINARY_DIR}/options.h "-DEM_JS_DEPS(...)=")
install(DIRECTORY ${SOURCES}/libsdl2/include/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)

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

library(utf8proc utf8proc utf8proc.c) # for UTF-8 only: the link leaves its tables out
library(inih libinih ini.c)
install(FILES ${SOURCES}/qrencode/qrencode.h ${SOURCES}/utf8proc/utf8proc.h ${SOURCES}/libinih/ini.h
        TYPE INCLUDE)
