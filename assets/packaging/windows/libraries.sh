#!/usr/bin/env bash
# Builds static Windows libraries from Debian's signed source packages, each once for its recipe, into
# $PONG_WINDOWS_CACHE/prefix, with their licences beside them.
set -euo pipefail

toolchain=$(dirname "$(realpath "$0")")/toolchain.cmake
cache=${PONG_WINDOWS_CACHE:?names the folder to build in}
prefix=$cache/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
host=x86_64-w64-mingw32
# shellcheck source=assets/packaging/sources.sh
source "$(dirname "$toolchain")/../sources.sh"

with_cmake() {
    cmake -B out -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF "$@"
    ninja -C out -j"$jobs" install
}

with_autotools() {
    autoreconf --install
    ./configure --host=$host --prefix="$prefix" --disable-shared --disable-dependency-tracking "$@"
    make -j"$jobs" -C src install
    make install-pkgconfigDATA
}

# describe NAME LIBS [CFLAGS]: for a library whose own pkg-config file does not fit a static link.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s %s\nCflags: -I%s %s\n' \
        "$1" "$1" "$(dpkg-parsechangelog -S Version)" \
        "$prefix/lib" "$2" "$prefix/include" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# with_compiler NAME ARGS: for a library that is a few C files.
with_compiler() {
    $host-gcc -O2 -c "${@:2}"
    rm -f "$prefix/lib/lib$1.a" # or the objects of an earlier recipe would stay in it
    $host-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

build_enet() {
    with_compiler enet -Iinclude ./*.c
    cp -r include/enet "$prefix/include"
    describe libenet '-lenet -lws2_32 -lwinmm'
}

build_libinih() {
    with_compiler inih ini.c
    cp ini.h "$prefix/include"
    describe inih -linih
}

build_cjson() {
    with_compiler cjson -DCJSON_HIDE_SYMBOLS cJSON.c
    install -D cJSON.h "$prefix/include/cjson/cJSON.h"
    describe libcjson -lcjson "-I$prefix/include/cjson -DCJSON_HIDE_SYMBOLS"
}

build_utf8proc() {
    with_compiler utf8proc -DUTF8PROC_STATIC utf8proc.c
    cp utf8proc.h "$prefix/include"
    describe libutf8proc -lutf8proc -DUTF8PROC_STATIC
}

build_miniupnpc() {
    with_cmake -DUPNPC_BUILD_SHARED=OFF -DUPNPC_BUILD_TESTS=OFF -DUPNPC_BUILD_SAMPLE=OFF
    describe miniupnpc '-lminiupnpc -lws2_32 -liphlpapi' -DMINIUPNP_STATICLIB
}

build_libnatpmp() {
    with_compiler natpmp -DWIN32 -DNATPMP_STATICLIB -DENABLE_STRNATPMPERR natpmp.c getgateway.c wingettimeofday.c
    cp natpmp.h natpmp_declspec.h "$prefix/include"
}

build_wslay() {
    sed 's/@PACKAGE_VERSION@/Debian/' lib/includes/wslay/wslayver.h.in >lib/includes/wslay/wslayver.h
    with_compiler wslay -DHAVE_WINSOCK2_H -Ilib/includes lib/*.c
    install -D -t "$prefix/include/wslay" lib/includes/wslay/*.h
    describe libwslay '-lwslay -lws2_32'
}

# Only its SHA-1, for the WebSocket handshake.
build_libmd() {
    printf '#define BYTE_ORDER 1234\n#define LITTLE_ENDIAN 1234\n#define BIG_ENDIAN 4321\n' >config.h
    with_compiler md -I. -Iinclude src/sha1.c
    cp include/sha1.h "$prefix/include"
    describe libmd -lmd
}

build_qrencode() {
    with_cmake -DWITH_TOOLS=OFF -DWITHOUT_PNG=ON
    describe libqrencode -lqrencode
}

# The source package holds SQLite's separate files, which its own tools join into one.
build_sqlite3() {
    ./configure --disable-tcl
    make sqlite3.c
    mkdir out
    (cd out && with_compiler sqlite3 -DSQLITE_OMIT_LOAD_EXTENSION ../sqlite3.c)
    cp sqlite3.h "$prefix/include"
    describe sqlite3 -lsqlite3
}

build_libsodium() {
    with_autotools --disable-ssp
    describe libsodium -lsodium -DSODIUM_STATIC
}

build_libevent() {
    with_cmake -DEVENT__LIBRARY_TYPE=STATIC -DEVENT__DISABLE_{OPENSSL,BENCHMARK,TESTS,REGRESS,SAMPLES}=ON
    describe libevent_core -levent_core
    describe libevent_extra '-levent_extra -levent_core -lws2_32 -liphlpapi'
}

build_freetype() {
    with_cmake -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

build_libsdl2() {
    with_cmake -DSDL_{SHARED,TEST,VULKAN,OPENGLES}=OFF
    sed -i 's/-Dmain=SDL_main//; s/-lSDL2main//' "$prefix/lib/pkgconfig/sdl2.pc" # pong has a plain main
}

build_harfbuzz() {
    $host-g++ -Os -c -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHAVE_FREETYPE -DHB_MINI \
        -I"$prefix/include/freetype2" src/harfbuzz.cc
    $host-ar rcs "$prefix/lib/libharfbuzz.a" harfbuzz.o
    cp src/hb*.h "$prefix/include"
    describe harfbuzz '-lharfbuzz -lfreetype'
}

# Its tables are written by programs that run on this machine.
build_fribidi() {
    autoreconf --install
    ./configure --host=$host --prefix="$prefix" --disable-shared CC_FOR_BUILD=gcc
    make -C gen.tab
    make -j"$jobs" -C lib install
    describe fribidi -lfribidi "-I$prefix/include/fribidi -DFRIBIDI_LIB_STATIC"
}

build_libsdl2-ttf() {
    with_compiler SDL2_ttf -DTTF_USE_HARFBUZZ -I"$prefix"/include{,/SDL2,/freetype2} SDL_ttf.c
    cp SDL_ttf.h "$prefix/include/SDL2"
    describe SDL2_ttf '-lSDL2_ttf -lharfbuzz -lfreetype -lSDL2'
}

mkdir -p "$prefix"/{include,lib/pkgconfig,licences,recipes}
listed=
for name in enet libinih cjson utf8proc miniupnpc libnatpmp wslay libmd qrencode libsodium libevent freetype \
    harfbuzz fribidi libsdl2 libsdl2-ttf sqlite3; do
    declare -f "build_$name" | cmp -s - "$prefix/recipes/$name" && continue
    [[ $listed ]] || list_sources
    listed=yes
    echo "Building $name for Windows"
    trap 'tail -n 30 "$cache/$name.log"' ERR
    rm -rf "$cache/source"
    mkdir "$cache/source"
    (
        cd "$cache/source"
        private_apt source --only-source "$name"
        cd ./*/
        "build_$name"
        cp debian/copyright "$prefix/licences/$name.txt"
    ) >"$cache/$name.log" 2>&1
    declare -f "build_$name" >"$prefix/recipes/$name"
done
rm -rf "$cache/source"
