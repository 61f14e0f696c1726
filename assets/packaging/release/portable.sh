#!/usr/bin/env bash
# The portable archive: the Debian packages' programs, with the libraries that they load.
#
# Each program looks in the system's folders before its own lib/. The system's copy of a library
# gets security updates and fits its graphics and sound drivers, so ours only fill the gaps. The C
# library always comes from the system, which is why that must be Debian 12 or later.
# shellcheck source=assets/packaging/release/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"
assets/packaging/need patchelf

system=/usr/lib/x86_64-linux-gnu:/usr/lib64
name=pong-$version-linux-x86_64
folder=$work/$name
mkdir -p "$folder"/{lib,licences}

for package in pong pong-server; do
    dpkg-deb --extract "$packages/${package}_${version}_amd64.deb" "$work/unpacked"
done
programs=("$work"/unpacked/usr/bin/*)
for library in $(libraries_of "${programs[@]}"); do
    package=$(package_of / "$library")
    [[ $package != libc6 ]] || continue
    cp -L "$library" "$folder/lib"
    cp "/usr/share/doc/$package/copyright" "$folder/licences/$package.txt"
    dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$package:amd64" >>"$work/sources"
done
cp "${programs[@]}" "$folder"
patchelf --set-rpath "$system:\$ORIGIN/lib" "$folder"/pong*
patchelf --set-rpath "$system:\$ORIGIN" "$folder"/lib/*

{
    echo "The libraries in lib/ are Debian's builds of these source packages:"
    sort -u "$work/sources"
} >"$folder/licences/sources.txt"
cp -rL /usr/share/common-licenses "$folder/licences" # Debian's copyright files refer to these
cp build/web/page/licences.txt "$folder/licences/pong.txt"
cp -r README.md docs client/bot/brain.py "$folder"
tar --create --gzip --owner=0 --group=0 --file "$release/$name.tar.gz" --directory "$work" "$name"
