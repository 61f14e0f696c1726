#!/usr/bin/env bash
# The page as static files, which play from any folder of any web host. A server fills in the marks
# in index.html as it sends it; here they are filled in once.
# shellcheck source=assets/packaging/release/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

name=pong-$version-page
cp -r build/web/page "$work/$name"
sed -i 's/@PAGE_URL@//g; s/@DIRECT_ADDRESS@//g' "$work/$name/index.html"
cmake -E chdir "$work" cmake -E tar cf "$release/$name.zip" --format=zip "$name"
