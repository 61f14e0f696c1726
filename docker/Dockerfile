# The dedicated server. From the top of the repository:
#   docker build -f docker/Dockerfile -t pong-server .

FROM debian:bookworm-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends cmake gcc libc6-dev make pkg-config \
        libcjson-dev libenet-dev libevent-dev libmd-dev libsodium-dev libutf8proc-dev libwslay-dev \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN cmake -S /source -B /build -DPONG_CLIENT=OFF -DPONG_TESTS=OFF \
    && cmake --build /build --target pong-server --parallel "$(nproc)"
# The image holds the program, the libraries that it loads, and their licences.
RUN install -D -s /build/pong-server /image/pong-server \
    && install -D -m 644 /source/LICENSE /image/licences/pong \
    && ldd /image/pong-server | grep -o '/[^ ]*' | xargs cp -L --parents -t /image \
    && for package in libc6 libcjson1 libenet7 libevent-core-2.1-7 libmd0 libsodium23 libutf8proc2 libwslay1; do \
        install -D -m 644 "/usr/share/doc/$package/copyright" "/image/licences/$package" || exit; \
    done

FROM scratch
LABEL org.opencontainers.image.title="pong-server" \
      org.opencontainers.image.description="A dedicated server for networked Pong"
COPY --from=build /image /
USER 65534:65534
EXPOSE 7664/udp 7664/tcp
# The check finds the port in PONG_UDP_PORT, so set that rather than --port.
HEALTHCHECK --interval=15s --timeout=3s --start-period=5s CMD ["/pong-server", "--status"]
ENTRYPOINT ["/pong-server"]
