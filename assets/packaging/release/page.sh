#!/usr/bin/env bash
# page.sh [FOLDER]: the page as static files, which play from any folder of any web host. They go in
# a zip, or into FOLDER if one is named.
#
# A server fills in the marks in index.html as it sends it. Here that is done once, and a tag is
# added that says that no game server is behind the page. It names the page of PONG_DEFAULT_SERVER.
target=${1:+$(realpath --canonicalize-missing "$1")}
# shellcheck source=assets/packaging/release/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

server=${PONG_DEFAULT_SERVER:-}
if [[ ! $server =~ ^((https://)?[A-Za-z0-9.-]+(:[0-9]+)?(/[A-Za-z0-9._/-]*)?)?$ ]]; then
    echo "Write PONG_DEFAULT_SERVER as HOST, HOST:PORT or an https URL, in ASCII" >&2
    exit 2
fi
case $server in
'') url= ;;
https://*) url=${server%/}/ ;;
*:*) url=http://${server%/}/ ;;
*) url=http://${server%/}:7664/ ;;
esac

name=pong-$version-page
cp -r build/web/page "$work/$name"
rm -f "$work/$name"/*.br # only our own server knows to send these
sed -i -E "s/@(PAGE_URL|DIRECT_ADDRESS|NONCE)@//g
    s|</head>|<meta id=\"default-server\" name=\"pong-default-server\" content=\"$url\">\n&|" "$work/$name/index.html"
if [[ $target ]]; then
    mkdir -p "$target"
    cp -r "$work/$name/." "$target"
else
    cmake -E chdir "$work" cmake -E tar cf "$release/$name.zip" --format=zip "$name"
fi
