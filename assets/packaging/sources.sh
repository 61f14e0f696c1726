#!/usr/bin/env bash
# Sourced by the cross-builds, which compile their libraries from Debian's signed source packages.
# apt keeps its lists for these in $cache, and the system's own are left alone.
: "${cache:?names the folder to work in}"
suite=trixie # older releases strip the Windows code out of ENet, and have an SDL too old for the page

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$cache/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$cache/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Call once, before `private_apt source`.
list_sources() {
    local mirror=${PONG_DEBIAN_MIRROR:-}
    # shellcheck disable=SC2016 # apt expands it
    [[ $mirror ]] || mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed 1q)
    mkdir -p "$cache/lists/partial"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${mirror:?this is not Debian, so set PONG_DEBIAN_MIRROR to the address of a Debian mirror}" \
        "$suite main" >"$cache/sources.list"
    private_apt update --error-on=any
}
