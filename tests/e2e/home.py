"""A home network behind a real miniupnpd and a real NAT, made of network namespaces."""

import re
import shutil
import sys
import unittest
from pathlib import Path

from harness import Case, Host, Lan, Process, folder, wait_for

PUBLIC = "11.0.0.2"  # miniupnpd takes the ranges that are reserved for examples as private

# Like many home routers, it does not turn a packet from inside round to another machine inside.
NAT = """nft -f - <<END
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain input { type filter hook input priority 0; meta l4proto udp udp dport != { 1900, 5351 } drop; }
    chain prerouting { type nat hook prerouting priority -100; iif wan jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; oif wan masquerade; }
}
END
echo 1 >/proc/sys/net/ipv4/ip_forward"""


class HomeCase(Case):
    """Needs isolate()."""

    def build_home(self, outer=PUBLIC):
        """Makes the `router`, the `home` network inside it, and the `outside` one."""
        if not shutil.which("miniupnpd"):
            raise unittest.SkipTest("needs the package miniupnpd-nftables")
        self.home, self.outside = self.start(Lan()), self.start(Lan())
        self.router = self.home.plug(self.start(Host()), "192.168.1.1/24", "lan")
        self.outside.plug(self.router, f"{outer}/24", "wan")
        self.router.sh(NAT)

    def at_home(self, number):
        return self.home.plug(self.start(Host()), f"192.168.1.{number}/24", gateway="192.168.1.1")

    def start_upnp(self, rule="allow", upnp="yes", natpmp="no"):
        files = folder()
        (files / "conf").write_text(
            f"ext_ifname=wan\nlistening_ip=lan\nenable_upnp={upnp}\nenable_natpmp={natpmp}\n"
            "secure_mode=yes\n"
            "ipv6_disable=yes\nuuid=00000000-0000-4000-8000-000000000001\nupnp_table_name=filter\n"
            f"upnp_nat_table_name=filter\n{rule} 0-65535 0.0.0.0/0 0-65535\n")
        daemon = self.start(Process("miniupnpd", "-d", "-f", files / "conf", "-P", files / "pid",
                                    host=self.router))
        port = ":5351" if natpmp == "yes" else ":1900"
        wait_for(lambda: port in self.router.sh("ss -uln"), lambda: f"a port from {daemon}")
        return daemon

    def start_fake_router(self, *args):
        daemon = self.start(Process(sys.executable, Path(__file__).with_name("fake_router.py"), *args,
                                    host=self.router))
        daemon.wait_line("{}")
        return daemon

    def forwarded(self, protocol="udp"):
        """What the router's kernel forwards: {public port: "address:port"}."""
        rules = self.router.sh("nft -n list chain inet filter prerouting_miniupnpd")
        # miniupnpd matches the protocol by its number. Later releases add a counter to each rule.
        number = {"udp": "0x11|17|udp", "tcp": "0x6|6|tcp"}[protocol]
        return {int(port): to for port, to in
                re.findall(rf"\b(?:{number})\b.* dport (\d+) .*dnat (?:ip )?to (\S+)", rules)}
