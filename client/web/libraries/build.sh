#!/usr/bin/env bash
# Builds the page's libraries once for each recipe and compiler, and prints the folder that holds
# them. It is in the user's cache, so every checkout shares it.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
recipe=$({ cat "$here"/{build.sh,CMakeLists.txt} && emcc --version; } | sha256sum | cut -c 1-12)
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/pong/web/$recipe
cache=$prefix.work
# shellcheck source=assets/packaging/sources.sh
source "$here/../../../assets/packaging/sources.sh"

build() {
    rm -rf "$cache"
    list_sources
    for name in libsdl2 libsodium qrencode utf8proc libinih; do
        (cd "$cache" && private_apt source --download-only --only-source "$name")
        dpkg-source --extract "$cache/$name"_*.dsc "$cache/$name"
    done
    emcmake cmake -S "$here" -B "$cache/out" -G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel -DSOURCES="$cache"
    cmake --build "$cache/out" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    cmake --install "$cache/out" --prefix "$cache/done"
    mv "$cache/done" "$prefix"
    rm -rf "$cache"
}

mkdir -p "$(dirname "$prefix")"
exec 9>"$prefix.lock"
flock 9
if [[ ! -d $prefix ]]; then
    echo "Building the page's libraries, which takes a minute or two, once" >&2
    set -E
    trap 'tail -n 30 "$prefix.log" >&8' ERR
    build 8>&2 >"$prefix.log" 2>&1
fi
echo "$prefix"
