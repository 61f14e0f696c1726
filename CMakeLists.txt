cmake_minimum_required(VERSION 3.22)
project(pong VERSION 3.0.0 LANGUAGES C)

option(PONG_CLIENT "Build the game, which needs SDL" ON)
option(PONG_SERVER "Build the dedicated server and pong-bot, which need no SDL" ON)
option(PONG_TESTS "Build the tests and the benchmarks" ON)
option(PONG_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(PONG_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE PONG_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wvla -Wundef)
# Sizes are enum constants, which C makes ints. Newer Clangs warn when one meets a float.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
if(PONG_WERROR)
    add_compile_options(-Werror)
endif()
if(PONG_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
    add_link_options(-fsanitize=address,undefined)
endif()

if(WIN32)
    enable_language(RC)
    add_compile_definitions(_POSIX_THREAD_SAFE_FUNCTIONS) # for gmtime_r
endif()

if(EMSCRIPTEN)
    add_subdirectory(client/web)
    return()
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)
include(assets/packaging/install.cmake)
if(PONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
