# Puts the server behind a Traefik that is already running in Docker:
#   docker compose -f docker/compose.yaml -f docker/traefik.yaml up -d
# Set TRAEFIK_DOMAIN in docker/.env, and the other TRAEFIK_ variables if yours differ.
services:
  pong-server:
    # The TCP port is no longer published. That leaves Traefik and your other containers as the only
    # ones who can reach it, which is what makes it safe to trust every inner address.
    ports: !override
      - "${PONG_UDP_PORT:-7664}:${PONG_UDP_PORT:-7664}/udp"
    environment:
      - PONG_PUBLIC_ADDRESS=${PONG_PUBLIC_ADDRESS:-${TRAEFIK_DOMAIN}}
      - PONG_PUBLIC_URL=https://${TRAEFIK_DOMAIN:?set it to the server's name}/
      - PONG_TRUSTED_PROXY=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    networks: !override [traefik]
    labels:
      traefik.enable: "true"
      traefik.docker.network: ${TRAEFIK_NETWORK:-traefik}
      traefik.http.routers.pong.rule: Host(`${TRAEFIK_DOMAIN}`)
      traefik.http.routers.pong.entrypoints: ${TRAEFIK_ENTRYPOINT:-websecure}
      traefik.http.routers.pong.tls.certresolver: ${TRAEFIK_RESOLVER:-letsencrypt}
      traefik.http.services.pong.loadbalancer.server.port: ${PONG_UDP_PORT:-7664}

networks:
  traefik:
    name: ${TRAEFIK_NETWORK:-traefik}
    external: true
