#!/usr/bin/env bash
# Sourced by the scripts in this folder, each of which writes one download into $release.
set -euo pipefail
umask 022
cd "$(dirname "$(realpath "$0")")/../../.."

# shellcheck disable=SC2034 # for those scripts
{
    version=$(sed -n 's/^project(pong VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
    release=$PWD/build/release
    packages=$PWD/build/packages
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# libraries_of PROGRAM...: the path of each shared library that these load.
libraries_of() {
    ldd "$@" | paths_in_listing
}

paths_in_listing() {
    grep -oP '(^\t|=> )\K/\S+' | sort -u
}

# package_of ROOT LIBRARY: the Debian package that put a library of that name under that root.
package_of() {
    grep -l "/${2##*/}\$" "$1"/var/lib/dpkg/info/*:*.list | sed 's|.*/||; s/:.*//; q'
}
