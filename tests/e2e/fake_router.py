"""fake_router.py OUTER_ADDRESS [permanent]: a UPnP router at 192.168.1.1 that forwards nothing.

It does what miniupnpd cannot be set to do: report a reserved outer address, and grant only permanent
leases. It prints its mappings as JSON whenever they change. Run it only inside a network namespace."""

import json
import re
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

ADDRESS = "192.168.1.1"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
DESCRIPTION = f"""<root><device><serviceList>
<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType></service>
<service><serviceType>{SERVICE}</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></root>"""

Fields = dict[str, str]
mappings: dict[str, Fields] = {}


def perform(action: str, fields: Fields) -> Fields:
    key = f"{fields.get('NewProtocol')} {fields.get('NewExternalPort')}"
    if action == "GetStatusInfo":
        return {"NewConnectionStatus": "Connected", "NewUptime": "1"}
    if action == "GetExternalIPAddress":
        return {"NewExternalIPAddress": sys.argv[1]}
    if action == "AddPortMapping":
        if "permanent" in sys.argv and fields["NewLeaseDuration"] != "0":
            return {"errorCode": "725"}
        if mappings.get(key, fields)["NewInternalClient"] != fields["NewInternalClient"]:
            return {"errorCode": "718"}
        mappings[key] = fields
    elif key not in mappings:
        return {"errorCode": "714"}
    elif action == "DeletePortMapping":
        del mappings[key]
    else:
        return mappings[key]
    print(json.dumps({name: each["NewInternalClient"] for name, each in mappings.items()}), flush=True)
    return {}


class Handler(BaseHTTPRequestHandler):
    def reply(self, status: int, body: str) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self) -> None:
        self.reply(200, DESCRIPTION)

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        action = self.headers["SOAPAction"].strip('"').partition("#")[2]
        answer = perform(action, dict(re.findall(r"<(New\w+)>([^<]*)", request)))
        fields = "".join(f"<{name}>{value}</{name}>" for name, value in answer.items())
        self.reply(500 if "errorCode" in answer else 200, f"<Envelope>{fields}</Envelope>")


def main() -> None:
    server = TCPServer((ADDRESS, 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as search:
        search.bind(("", 1900))
        search.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                          socket.inet_aton("239.255.255.250") + socket.inet_aton(ADDRESS))
        print("{}", flush=True)
        while True:
            search.sendto(f"HTTP/1.1 200 OK\r\nST: {DEVICE}\r\nUSN: uuid:fake::{DEVICE}\r\n"
                          f"LOCATION: http://{ADDRESS}:{server.server_address[1]}/\r\n\r\n".encode(),
                          search.recvfrom(1500)[1])


if __name__ == "__main__":
    main()
