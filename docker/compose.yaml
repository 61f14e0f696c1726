# docker compose -f docker/compose.yaml up -d
# With HTTPS_DOMAIN set, --profile https adds Caddy, which gets a certificate and serves the page.
# With SERVER_IMAGE set to a published image and its version, that runs and nothing is built.
# With STATE_FOLDER set, the state is in that folder of the host, and not in a volume.
# Settings are PONG_ variables, from the shell or from docker/.env. See docs/hosting.md.
name: pong

services:
  pong-server:
    extends:
      file: metrics.yaml
      service: ${PONG_METRICS:+measured-}server
    restart: unless-stopped
    ports:
      - "${PONG_UDP_PORT:-7664}:${PONG_UDP_PORT:-7664}/udp"
      - "${PONG_UDP_PORT:-7664}:${PONG_UDP_PORT:-7664}/tcp"
    # All of the file goes in, so that the server can point out a mistyped name.
    env_file:
      - path: .env
        required: false
    environment:
      # Always set, so that a PORT in .env does not count.
      - PONG_UDP_PORT=${PONG_UDP_PORT:-7664}
      - PONG_NAME
      - PONG_PUBLIC_ADDRESS=${PONG_PUBLIC_ADDRESS:-${HTTPS_DOMAIN:-}}
      - PONG_WEB
      - PONG_PUBLIC_URL=${PONG_PUBLIC_URL:-${HTTPS_DOMAIN:+https://${HTTPS_DOMAIN}/}}
      - PONG_TRUSTED_PROXY=${HTTPS_DOMAIN:+10.76.64.2,}${PONG_TRUSTED_PROXY:-}
      - PONG_ADDRESS_HEADER
      - PONG_PASSWORD
      - PONG_MAX_PLAYERS
      - PONG_MAX_PER_ADDRESS
      - PONG_POINTS
      - PONG_LEVEL
      - PONG_STATE_DIR
      - PONG_SECRET
      - PONG_METRICS
      - PONG_DRAIN
      - PONG_LOG_FORMAT
    networks: ["${HTTPS_DOMAIN:+https-}default"]
    volumes: ["${STATE_FOLDER:-state}:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    pids_limit: 32
    mem_limit: 256m
    # The server exits as soon as it has drained; this only leaves room for a longer PONG_DRAIN.
    stop_grace_period: 5m
    logging: &logging
      driver: local
      options:
        max-size: 10m
        max-file: "3"

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    command:
      - caddy
      - reverse-proxy
      - --from=https://${HTTPS_DOMAIN:-}
      - --to=pong-server:${PONG_UDP_PORT:-7664}
    ports: ["80:80/tcp", "443:443/tcp", "443:443/udp"]
    networks:
      https-default:
        ipv4_address: 10.76.64.2
    volumes: ["caddy:/data"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

networks:
  default:
  # Caddy has a fixed address here, so that the server can trust it and nothing else. The network's
  # gateway must not be trusted: some players arrive through it.
  https-default:
    ipam:
      config:
        - subnet: 10.76.64.0/28
          ip_range: 10.76.64.8/29

volumes:
  state:
  caddy:
