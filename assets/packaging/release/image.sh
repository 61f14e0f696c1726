#!/usr/bin/env bash
# The server's image for amd64 and arm64, as one OCI archive. It needs no container engine and
# emulates no compiler: the files are gathered here, and given to the Dockerfile's last stage in
# place of the stage that compiles them.
# shellcheck source=assets/packaging/release/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"
assets/packaging/need buildah jq

layout=$work/layout
buildah=(buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs)

# gather ARCHITECTURE ROOT LIBRARY...: adds the libraries and licences to that image's files.
gather() {
    local image=$work/$1/image library package
    install -D -m 644 LICENSE "$image/licences/pong"
    for library in "${@:3}"; do
        package=$(package_of "$2" "$library")
        install -D "$2$library" "$image$library"
        cp "$2/usr/share/doc/$package/copyright" "$image/licences/$package"
    done
    mkdir "$work/$1/empty"
}

# add_blob FILE TYPE: puts it in the layout, and prints its descriptor.
add_blob() {
    local hash
    hash=$(sha256sum <"$1" | cut -d ' ' -f 1)
    install -D -m 644 "$1" "$layout/blobs/sha256/$hash"
    jq -n --arg type "application/vnd.oci.image.$2" --arg digest "sha256:$hash" --argjson size "$(wc -c <"$1")" \
        '{mediaType: $type, $digest, $size}'
}

# add_image ARCHITECTURE: builds it, and prints its manifest's descriptor. buildah's own OCI output
# drops the health check, so this takes Docker's format, whose parts are valid OCI as they are.
add_image() {
    local out=$work/$1.out part
    "${buildah[@]}" build --quiet --format docker --platform "linux/$1" --file "$work/Dockerfile" \
        --label "org.opencontainers.image.version=$version" \
        ${PONG_SOURCE_URL:+--label "org.opencontainers.image.source=$PONG_SOURCE_URL"} \
        --build-context "build=$work/$1" --tag "pong-server:$1" "$work/$1" >&2
    "${buildah[@]}" push --quiet --compression-format gzip "pong-server:$1" "dir:$out"
    part=$(jq -r .config.digest "$out/manifest.json")
    add_blob "$out/${part#sha256:}" config.v1+json >"$out/parts"
    for part in $(jq -r '.layers[].digest' "$out/manifest.json"); do
        add_blob "$out/${part#sha256:}" layer.v1.tar+gzip >>"$out/parts"
    done
    jq -s '{schemaVersion: 2, mediaType: "application/vnd.oci.image.manifest.v1+json",
            config: .[0], layers: .[1:]}' "$out/parts" >"$out/manifest"
    add_blob "$out/manifest" manifest.v1+json | jq --arg architecture "$1" '.platform = {$architecture, os: "linux"}'
}

as_index() {
    jq -s '{schemaVersion: 2, mediaType: "application/vnd.oci.image.index.v1+json", manifests: .}'
}

dpkg-deb --extract "$packages/pong-server_${version}_amd64.deb" "$work/unpacked"
install -D "$work/unpacked/usr/bin/pong-server" "$work/amd64/image/pong-server"
mapfile -t libraries < <(libraries_of "$work/amd64/image/pong-server")
gather amd64 "" "${libraries[@]}"

assets/packaging/arm.sh pong-server >&2
arm=$PWD/build/arm
install -D --strip --strip-program=aarch64-linux-gnu-strip "$arm/pong-server" "$work/arm64/image/pong-server"
mapfile -t libraries < <(qemu-aarch64 -L "$arm/root" -E LD_TRACE_LOADED_OBJECTS=1 "$arm/pong-server" |
    paths_in_listing)
gather arm64 "$arm/root" "${libraries[@]}"

sed -n '/^FROM scratch/,$p' docker/Dockerfile >"$work/Dockerfile"
for architecture in amd64 arm64; do
    add_image $architecture >>"$work/manifests"
done
as_index <"$work/manifests" >"$work/index"
# containerd, and so `docker load`, takes the image's name from the second annotation.
add_blob "$work/index" index.v1+json |
    jq --arg tag "$version" '.annotations = {"org.opencontainers.image.ref.name": $tag,
                                             "io.containerd.image.name": "docker.io/library/pong-server:\($tag)"}' |
    as_index >"$layout/index.json"
echo '{"imageLayoutVersion": "1.0.0"}' >"$layout/oci-layout"
tar --create --owner=0 --group=0 --file "$release/pong-server-$version.oci.tar" --directory "$layout" \
    oci-layout index.json blobs
