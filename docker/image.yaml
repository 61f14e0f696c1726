# Where compose.yaml gets the server's image: from this checkout, unless SERVER_IMAGE names a
# published one. They are two services so that a failed pull is never replaced by a build.
services:
  image:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: pong-server
    pull_policy: build

  published-image:
    image: ${SERVER_IMAGE:-}
