# compose.yaml takes the second of these when PONG_METRICS is set, as to 0.0.0.0:9664.
services:
  server:
    extends:
      file: image.yaml
      service: ${SERVER_IMAGE:+published-}image

  measured-server:
    extends: server
    # The metrics have no password, so only the host itself may reach them.
    ports: ["127.0.0.1:${METRICS_PORT:-9664}:9664/tcp"]
