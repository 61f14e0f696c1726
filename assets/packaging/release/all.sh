#!/usr/bin/env bash
# Writes everything that is published, and SHA256SUMS, to build/release/. `./run release` builds the
# page and the packages first.
# shellcheck source=assets/packaging/release/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

mkdir -p "$release"
cp "$packages"/pong{,-server}_"$version"_amd64.deb "$packages/pong-$version-windows.zip" "$release"
for download in portable image page; do
    "assets/packaging/release/$download.sh"
done
cd "$release"
sha256sum -- * >"$work/SHA256SUMS"
mv "$work/SHA256SUMS" .
printf '%s\n' "$PWD"/*
