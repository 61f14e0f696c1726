#!/usr/bin/env bash
# Writes a zip with pong.exe, pong-server.exe and pong-bot.exe to build/packages/.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../../.."
assets/packaging/need g++-mingw-w64-x86-64-win32 gcc cmake ninja-build pkg-config make autoconf automake \
    libtool tcl dpkg-dev debian-archive-keyring
export PONG_WINDOWS_CACHE=${PONG_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pong/windows}
assets/packaging/windows/libraries.sh >&2

cmake -B build/windows -G Ninja --toolchain "$PWD/assets/packaging/windows/toolchain.cmake" \
    -DPONG_TESTS=OFF -DPONG_DEFAULT_SERVER="${PONG_DEFAULT_SERVER:-}" >&2
cmake --build build/windows >&2

name=pong-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt)-windows
folder=build/windows/$name
rm -rf "$folder"
mkdir -p "$folder" build/packages
install --strip --strip-program=x86_64-w64-mingw32-strip build/windows/pong{,-server,-bot}.exe "$folder"
cp -r README.md docs client/bot/brain.py "$PONG_WINDOWS_CACHE/prefix/licences" "$folder"
cp build/web/page/licences.txt "$folder/licences/page.txt"
cp LICENSE "$folder/licences/pong.txt"
cp assets/Jura-OFL.txt "$folder/licences/font.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"
cmake -E chdir build/windows cmake -E tar cf "../packages/$name.zip" --format=zip "$name"
echo "$PWD/build/packages/$name.zip"
