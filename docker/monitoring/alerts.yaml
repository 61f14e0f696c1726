groups:
  - name: pong
    rules:
      - alert: PongIsDown
        expr: up{job="pong"} == 0
        for: 2m
        annotations:
          summary: The server does not answer. Read the end of its log.

      - alert: PongStateIsNotSaved
        expr: pong_state_saved == 0
        for: 2m
        annotations:
          summary: A restart would lose matches, invites or bans. The log gives the cause.

      - alert: PongTurnsPlayersAway
        expr: sum without (reason) (increase(pong_refusals_total{reason=~"full|address_full"}[10m])) > 5
        annotations:
          summary: Raise --max-players or --max-per-address, or check --trusted-proxy.

      # A tick is 8 ms.
      - alert: PongIsTooBusy
        expr: histogram_quantile(0.99, rate(pong_loop_delay_seconds_bucket[5m])) > 0.008
        for: 10m
        annotations:
          summary: Inputs wait for longer than a tick. Give the server a core of its own.
