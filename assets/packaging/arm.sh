#!/usr/bin/env bash
# arm.sh TARGET...: cross-builds the server, or tests, for 64-bit ARM in build/arm, against Debian's
# own ARM libraries. They are unpacked into build/arm/root, so this machine gains no second
# architecture.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
assets/packaging/need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user cmake ninja-build pkg-config
root=$PWD/build/arm/root

packages=(lib{enet,sodium,utf8proc,event,wslay,md,sqlite3,cjson,inih,miniupnpc,natpmp,cmocka}-dev)

if ! grep -sqxF "${packages[*]}" "$root/complete"; then
    mkdir -p "$root"/apt/{lists,archives}/partial "$root/var/lib/dpkg/info"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$root/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$root/apt" -o Debug::NoLocking=1)
    "${apt[@]}" update || true # a third-party source may have nothing for ARM
    "${apt[@]}" install --download-only --no-install-recommends libc6-dev "${packages[@]}"
    for package in "$root"/apt/archives/*.deb; do
        # The list of files goes where dpkg would keep it.
        dpkg-deb --vextract "$package" "$root" >"$root/var/lib/dpkg/info/$(dpkg-deb --field "$package" Package):arm64.list"
    done
    echo "${packages[*]}" >"$root/complete"
fi

# The cross-compiler has C headers of its own, which may be older. A mix of the two does not compile.
headers="$root/usr/include/aarch64-linux-gnu;$root/usr/include"
PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig \
    cmake -B build/arm -G Ninja -DPONG_CLIENT=OFF -DPONG_WERROR=ON -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$root" \
    -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$headers"
cmake --build build/arm --target "$@"
