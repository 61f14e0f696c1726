# An https server on Render's free plan: New > Blueprint, and choose this repository.
# See docs/hosting.md.
services:
  - type: web
    name: pong
    runtime: docker
    plan: free
    dockerfilePath: ./docker/Dockerfile
    dockerContext: .
    healthCheckPath: /healthz
    # A deploy ends every match, so it happens only when it is asked for.
    autoDeployTrigger: "off"
    envVars:
      # The free plan has no disk. The secret makes the identity and the links last without one.
      - key: PONG_STATE_DIR
        value: none
      - key: PONG_SECRET
        generateValue: true
      # Only Render's proxy and your own services can connect, all from inner addresses.
      - key: PONG_TRUSTED_PROXY
        value: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,127.0.0.0/8,::1,fc00::/7
      # Cloudflare stands in front of Render. It overwrites this header, and adds its own address
      # to X-Forwarded-For.
      - key: PONG_ADDRESS_HEADER
        value: CF-Connecting-IP
