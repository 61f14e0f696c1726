#!/usr/bin/env bash
# Installs what is missing, and builds the page into build/web/page, where the programs' own build
# finds it. Arguments go to CMake. With --check, only tells by its exit status whether nothing would
# have to be installed.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."

packages=(emscripten esbuild brotli zopfli libharfbuzz-bin gettext cmake ninja-build dpkg-dev debian-archive-keyring)
[[ ${1:-} != --check ]] || exec assets/packaging/need --check "${packages[@]}"
assets/packaging/need "${packages[@]}"

# Debian's Emscripten finds its JavaScript tools here, whichever node it is given.
export NODE_PATH=/usr/share/nodejs
libraries=$(client/web/libraries/build.sh)
# CMake refuses a cache that was made before the checkout was moved or copied.
grep -sqxF "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" build/web/CMakeCache.txt || rm -f build/web/CMakeCache.txt
emcmake cmake -B build/web -G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel -DPAGE_LIBRARIES="$libraries" "$@"
cmake --build build/web --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
