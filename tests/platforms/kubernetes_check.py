#!/usr/bin/env python3
"""Gives docker/kubernetes.yaml to a real API server and StatefulSet controller, in a network
namespace. There is no kubelet, so it then starts build/pong-server itself with each pod's variables.

The Kubernetes programs come from the PATH, or are installed in build/kubernetes with micromamba."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD, ROOT, Bot, Case, Host, Lan, Process, folder, isolate, main, run, wait_for

PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl")
PROBE = "import sys, urllib.request; urllib.request.urlopen(sys.argv[1])"


def install() -> None:
    prefix = BUILD / "kubernetes"
    os.environ["PATH"] += f":{prefix}/bin"
    if all(map(shutil.which, PROGRAMS)):
        return
    if not shutil.which("micromamba"):
        sys.exit(f"Install micromamba, or put these on the PATH: {', '.join(PROGRAMS)}")
    subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "etcd",
                    "kubernetes-server", "kubernetes-client"], check=True)


class Kubernetes(Case):
    def start_cluster(self) -> None:
        home = folder()
        subprocess.run(["openssl", "genrsa", "-out", home / "key"], check=True, capture_output=True)
        (home / "tokens").write_text("check,admin,1,system:masters\n")
        self.config = home / "config"
        self.config.write_text(json.dumps({
            "clusters": [{"name": "c", "cluster": {
                "server": "https://127.0.0.1:6443", "insecure-skip-tls-verify": True}}],
            "users": [{"name": "u", "user": {"token": "check"}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x"}))
        self.start(Process("etcd", "--data-dir", home / "etcd", "--unsafe-no-fsync"))
        api = self.start(Process(
            "kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", f"--cert-dir={home}",
            "--bind-address=127.0.0.1", "--advertise-address=192.0.2.1",
            "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24",
            f"--token-auth-file={home}/tokens", "--service-account-issuer=check",
            f"--service-account-key-file={home}/key",
            f"--service-account-signing-key-file={home}/key"))
        wait_for(lambda: self.kubectl("get", "namespace", "default").status == 0,
                 lambda: f"the API server: {api}", timeout=180)
        self.start(Process("kube-controller-manager", f"--kubeconfig={self.config}",
                           "--controllers=statefulset,serviceaccount", "--leader-elect=false",
                           "--secure-port=0"))

    def kubectl(self, *args: object) -> Process:
        return run("kubectl", f"--kubeconfig={self.config}", *args)

    def items(self, kind: str) -> list[dict]:
        return json.loads("\n".join(self.kubectl("get", kind, "-o", "json").out))["items"]

    def variables(self, pod: dict, node_ip: str) -> dict[str, str]:
        """What a kubelet would give the container."""
        fields = {"metadata.name": pod["metadata"]["name"], "status.hostIP": node_ip}
        env = next(x["data"] for x in self.items("configmaps") if x["metadata"]["name"] == "pong")
        for entry in pod["spec"]["containers"][0]["env"]:
            env[entry["name"]] = (
                re.sub(r"\$\((\w+)\)", lambda name: env[name[1]], entry["value"])
                if "value" in entry else fields[entry["valueFrom"]["fieldRef"]["fieldPath"]])
        return env

    def test_each_pod_has_its_own_volume_probes_and_address(self) -> None:
        self.start_cluster()
        applied = self.kubectl("apply", "--validate=strict", "--warnings-as-errors", "-f",
                               ROOT / "docker/kubernetes.yaml")
        self.assertEqual(applied.status, 0, str(applied))
        self.kubectl("scale", "statefulset", "pong", "--replicas=3")
        wait_for(lambda: len(self.items("pods")) == 3, "three pods", timeout=120)
        self.assertEqual([claim["metadata"]["name"] for claim in self.items("pvc")],
                         [f"state-pong-{i}" for i in range(3)])

        lan = self.start(Lan())
        player = lan.plug(self.start(Host()), "10.0.0.99/24")
        fingerprints = set()
        for number, pod in enumerate(self.items("pods"), 1):
            container, node_ip = pod["spec"]["containers"][0], f"10.0.0.{number}"
            env = self.variables(pod, node_ip)
            self.assertEqual(env["PONG_STATE_DIR"], container["volumeMounts"][0]["mountPath"])
            server = self.start(Process("pong-server", env={**env, "PONG_STATE_DIR": folder()},
                                        host=lan.plug(self.start(Host()), f"{node_ip}/24")))
            server.wait_line(f'"started".*"name":"pong-{number - 1}"')
            ports = {port["name"]: port["containerPort"] for port in container["ports"]}
            for probe in (container[kind]["httpGet"] for kind in ("readinessProbe", "livenessProbe")):
                url = f"http://{node_ip}:{ports[probe['port']]}{probe['path']}"
                asked = run(sys.executable, "-c", PROBE, url, host=player, env={"no_proxy": "*"})
                self.assertEqual(asked.status, 0, str(asked))
            invite = self.start(Bot(f"{node_ip}:{ports['game']}", "--create", host=player)).invite()
            self.assertRegex(invite, rf"^pong://{node_ip}/")
            fingerprints.add(invite.partition("#")[2])
        self.assertEqual(len(fingerprints), 3)


if __name__ == "__main__":
    install()
    isolate()
    main()
