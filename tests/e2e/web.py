"""HTTP and WebSocket clients that send exactly the bytes that a test gives them."""

import contextlib
import http.client
import os
import socket
import struct

from harness import PATIENCE

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
HELLO_BYTES = 64


def get(address, path="/", headers=None, method="GET"):
    """The reply, with its `body` read."""
    with contextlib.closing(http.client.HTTPConnection(*address, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers=headers or {})
        reply = connection.getresponse()
        reply.body = reply.read()
        return reply


def frame(payload=b"", opcode=BINARY, final=True, claimed=None):
    """A client's frame, with a mask of zeros."""
    size = len(payload) if claimed is None else claimed
    length = (bytes([0x80 | size]) if size < 126 else
              struct.pack("!BH", 0xFE, size) if size < 2**16 else struct.pack("!BQ", 0xFF, size))
    return bytes([final << 7 | opcode]) + length + bytes(4) + payload


def hello():
    """A message that the server answers with its welcome."""
    return b"\0" + os.urandom(HELLO_BYTES)


def connect(address, source=None):
    return socket.create_connection(address, PATIENCE, source and (source, 0))


def is_closed(client):
    """Reads what is there, without waiting, and tells whether the server has closed."""
    client.setblocking(False)
    try:
        while client.recv(65536):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    return True


class WebSocket(contextlib.AbstractContextManager):
    """Sends the opening request on a connected socket. `status` is the reply's."""

    def __init__(self, client, path="/ws", headers=None):
        self.socket, self._file = client, client.makefile("rb", buffering=0)
        headers = {"Host": "%s:%d" % client.getpeername()[:2], "Upgrade": "websocket",
                   "Connection": "keep-alive, Upgrade", "Sec-WebSocket-Version": 13,
                   "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==", **(headers or {})}
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        client.sendall("\r\n".join([*lines, "", ""]).encode())
        self.status = int(self._file.readline().split()[1])
        self.headers = http.client.parse_headers(self._file)

    def __exit__(self, *_):
        self._file.close()
        self.socket.close()

    def _read(self, size):
        data = b""
        while len(data) < size:
            more = self._file.read(size - len(data))
            assert more, "the server closed without a close frame"
            data += more
        return data

    def receive(self):
        """The next frame's opcode and payload."""
        first, size = self._read(2)
        return first & 15, self._read(size if size < 126 else int.from_bytes(self._read(2), "big"))

    def close_code(self):
        while (received := self.receive())[0] != CLOSE:
            pass
        return int.from_bytes(received[1][:2], "big")

    def welcome(self):
        """Says hello, and returns the server's answer."""
        self.socket.sendall(frame(hello()))
        opcode, payload = self.receive()
        assert opcode == BINARY and b"PONG!" in payload, payload
        return payload
