# The dedicated server, with the page inside it. From the top of the repository:
#   docker build -f docker/Dockerfile -t pong-server .

FROM debian:bookworm-slim AS page
# The lists stay, since the libraries' build looks in them for Debian's mirror.
RUN apt-get update \
    && apt-get install -y --no-install-recommends cmake debian-archive-keyring dpkg-dev emscripten \
        brotli esbuild gettext libharfbuzz-bin zopfli ninja-build
WORKDIR /source
# The libraries take longest and seldom change, so they have a layer of their own.
COPY assets/packaging/sources.sh assets/packaging/
COPY client/web/libraries client/web/libraries
RUN NODE_PATH=/usr/share/nodejs client/web/libraries/build.sh
COPY . .
RUN client/web/build.sh

FROM debian:bookworm-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends cmake gcc libc6-dev make pkg-config \
        libcjson-dev libenet-dev libevent-dev libmd-dev libsodium-dev libsqlite3-dev \
        libutf8proc-dev libwslay-dev \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
COPY --from=page /source/build/web/page /page
RUN cmake -S /source -B /build -DPONG_CLIENT=OFF -DPONG_TESTS=OFF -DPONG_PAGE=/page \
    && cmake --build /build --target pong-server --parallel "$(nproc)"
# The image holds the program, the libraries that it loads, and their licences. Those of the page's
# libraries are in the page, at /licences.txt.
RUN install -D -s /build/pong-server /image/pong-server \
    && install -D -m 644 /source/LICENSE /image/licences/pong \
    && for library in $(ldd /image/pong-server | grep -o '/[^ ]*'); do \
        package=$(dpkg-query --search "*$library" | sed 's/:.*//;q') \
        && cp -L --parents "$library" /image \
        && cp "/usr/share/doc/$package/copyright" "/image/licences/$package" || exit; \
    done \
    && mkdir /empty

FROM scratch
LABEL org.opencontainers.image.title="pong-server" \
      org.opencontainers.image.description="A dedicated server for networked Pong"
COPY --from=build /image /
COPY --from=build --chown=65534:65534 /empty /data
VOLUME /data
# The default for --state-dir.
ENV STATE_DIRECTORY=/data
USER 65534:65534
EXPOSE 7664/udp 7664/tcp
# The check finds the port in PONG_UDP_PORT, so set that rather than --port.
HEALTHCHECK --interval=15s --timeout=3s --start-period=5s CMD ["/pong-server", "--status"]
ENTRYPOINT ["/pong-server"]
