"""Runs docker/monitoring in a real Prometheus, which scrapes a server on which bots play. Debian has
no Grafana, so the dashboard's queries are sent to Prometheus directly."""

import contextlib
import json
import math
import shutil
import subprocess
import sys
import unittest
import urllib.parse
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import ROOT, Case, Process, Server, folder, isolate, run, wait_for
from web import get

MONITORING = ROOT / "docker/monitoring"
PROMETHEUS = ("127.0.0.1", 9090)

# For each alert: series on which it must fire after 20 minutes, and ones on which it must not.
SERIES = {
    "PongIsDown": [{'up{job="pong"}': values} for values in ("1 0x20", "1x18 0 0")],
    "PongStateIsNotSaved": [{"pong_state_saved": values} for values in ("1 0x20", "1 0 1x20")],
    "PongTurnsPlayersAway": [{f'pong_refusals_total{{reason="{reason}"}}': "0+1x20"}
                             for reason in ("address_full", "junk")],
    "PongIsTooBusy": [{'pong_loop_delay_seconds_bucket{le="0.008"}': f"0+{quick}x20",
                       'pong_loop_delay_seconds_bucket{le="0.016"}': "0+1000x20",
                       'pong_loop_delay_seconds_bucket{le="+Inf"}': "0+1000x20"}
                      for quick in (950, 995)],
}


def ask(path, **parameters):
    with contextlib.suppress(ConnectionError, json.JSONDecodeError):
        reply = json.loads(get(PROMETHEUS, f"/api/v1/{path}?{urllib.parse.urlencode(parameters)}").body)
        assert reply["status"] == "success", reply
        return reply["data"]


def has_data(query):
    found = ask("query", query=query)
    return found and found["result"] and all(math.isfinite(float(x["value"][1])) for x in found["result"])


class Monitoring(Case):
    def test_each_alert_fires_on_its_trouble_and_not_on_a_blip(self):
        self.assertEqual(run("promtool", "check", "config", MONITORING / "prometheus.yaml").status, 0)
        tests = [{"interval": "1m",
                  "input_series": [{"series": name, "values": values} for name, values in series.items()],
                  "promql_expr_test": [{
                      "expr": f'count(ALERTS{{alertname="{alert}",alertstate="firing"}}) or vector(0)',
                      "eval_time": "20m", "exp_samples": [{"labels": "{}", "value": fires}]}]}
                 for alert, cases in SERIES.items() for series, fires in zip(cases, (1, 0))]
        path = folder() / "tests.yaml"
        path.write_text(json.dumps({"rule_files": [str(MONITORING / "alerts.yaml")], "tests": tests}))
        tested = run("promtool", "test", "rules", path)
        self.assertEqual(tested.status, 0, str(tested))

    def test_every_query_of_the_dashboard_and_the_alerts_finds_data(self):
        server = self.start(Server("--metrics", "127.0.0.1:9664"))
        self.start(Process("pong-bot", server.address, "--players", 10, "--skill", "novice"))
        self.start(Process("prometheus", "--config.file", MONITORING / "prometheus.yaml",
                           "--storage.tsdb.path", folder(), "--web.listen-address", "%s:%d" % PROMETHEUS))
        dashboard = json.loads((MONITORING / "dashboard.json").read_text())
        queries = [target["expr"].replace("$instance", ".*").replace("$__rate_interval", "1m")
                   for panel in dashboard["panels"] for target in panel["targets"]]
        rules = wait_for(lambda: ask("rules"), "Prometheus")["groups"][0]["rules"]
        self.assertCountEqual([rule["name"] for rule in rules], SERIES)
        queries += [rule["query"].rsplit(" ", 2)[0] for rule in rules]  # without their thresholds
        for query in [*queries, "pong_build_info"]:
            wait_for(lambda: has_data(query), query, 120)
        self.assertEqual(ask("alerts")["alerts"], [])
        print(f"{len(queries)} queries return data")


if __name__ == "__main__":
    if not shutil.which("promtool"):
        subprocess.run([ROOT / "assets/packaging/need", "prometheus"], check=True)
    isolate()
    unittest.main()
