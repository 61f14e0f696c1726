# docker compose -f docker/compose.yaml up -d
# Settings are PONG_ variables, from the shell or from docker/.env. See docs/hosting.md.
name: pong

services:
  pong-server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: pong-server
    pull_policy: build
    restart: unless-stopped
    ports:
      - "${PONG_UDP_PORT:-7664}:${PONG_UDP_PORT:-7664}/udp"
      # With PONG_METRICS=0.0.0.0:9664, this shows the metrics to the host alone:
      # - "127.0.0.1:9664:9664/tcp"
    # All of the file goes in, so that the server can point out a mistyped name.
    env_file:
      - path: .env
        required: false
    environment:
      - PONG_UDP_PORT
      - PONG_NAME
      - PONG_PUBLIC_ADDRESS
      - PONG_PASSWORD
      - PONG_MAX_PLAYERS
      - PONG_MAX_PER_ADDRESS
      - PONG_POINTS
      - PONG_LEVEL
      - PONG_METRICS
      - PONG_DRAIN
      - PONG_LOG_FORMAT
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    pids_limit: 32
    mem_limit: 256m
    # The server exits as soon as it has drained; this only leaves room for a longer PONG_DRAIN.
    stop_grace_period: 5m
    logging:
      driver: local
      options:
        max-size: 10m
        max-file: "3"
