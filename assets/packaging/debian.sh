#!/usr/bin/env bash
# Writes the packages pong and pong-server to build/packages/. debhelper wants debian/ at the top of
# the tree and writes beside it, so it works on a copy.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
assets/packaging/need build-essential debhelper help2man

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/pong" build/packages
cp -r CMakeLists.txt LICENSE ./*.md assets client docs server shared assets/packaging/debian "$work/pong"
export PONG_PAGE=$PWD/build/web/page
version=$(sed -n 's/^project(pong VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
(
    cd "$work/pong"
    printf 'pong (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md in the source.\n\n -- %s  %s\n' "$version" \
        "$(sed -n 's/^Maintainer: //p' debian/control)" "$(date -R)" >debian/changelog
    cp assets/packaging/pong-server.service debian
    # Both hold the page, whose licences begin with the game's own and its font's.
    for name in pong pong-server; do
        cp "$PONG_PAGE/licences.txt" "debian/$name.copyright"
    done
    DEB_BUILD_OPTIONS="noautodbgsym terse" dpkg-buildpackage --build=binary --no-sign >&2
)
for package in "$work"/*.deb; do
    cp "$package" build/packages
    echo "$PWD/build/packages/${package##*/}"
done
