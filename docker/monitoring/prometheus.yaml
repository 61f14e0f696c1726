# For a Prometheus on the server's own machine:
#   prometheus --config.file docker/monitoring/prometheus.yaml
# Or add these two entries to your own file.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: pong
    scrape_interval: 15s
    static_configs:
      - targets: ["127.0.0.1:9664"]
