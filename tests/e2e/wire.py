"""Raw datagrams for the trials, on loopback. docs/protocol.md has their layout."""

import os
import selectors
import socket
import struct
import threading
from contextlib import AbstractContextManager, suppress

from harness import PATIENCE

QUERY, REPLY = b"\xff\xffPONG?", b"\xff\xffPONG!"
COOKIE, FINGERPRINT = slice(33, 37), slice(44, 54)


def readable(sockets, seconds):
    """Not select(), which cannot take the descriptors of a process that has thousands open."""
    with selectors.PollSelector() as selector:
        for each in sockets:
            selector.register(each, selectors.EVENT_READ)
        return [key.fileobj for key, _ in selector.select(seconds)]


def udp_socket(ip="127.0.0.1", to=None):
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.bind((ip, 0))
    if to:
        made.connect(to)
    return made


def damage(datagram, chance):
    """Noise, or a real datagram that is cut short, oversized, altered or merely repeated."""
    at = chance.randrange(len(datagram))
    flipped = bytes([datagram[at] ^ 1 << chance.randrange(8)])
    return chance.choice((
        lambda: chance.randbytes(chance.randrange(200)),
        lambda: datagram[:at],
        lambda: datagram + bytes(chance.choice((1, 1400, 4096, 5000, 20000))),
        lambda: datagram[:at] + flipped + datagram[at + 1:],
        lambda: datagram))()


def holds_bits(data, secret):
    """Whether the secret stands in the data at any bit offset, in either order of bits."""
    return any(secret in (int.from_bytes(data, order) << shift).to_bytes(len(data) + 1, order)
               for shift in range(8) for order in ("big", "little"))


class Stranger(AbstractContextManager):
    """A socket that talks to the server, and counts the bytes each way."""

    def __init__(self, server, ip="127.0.0.1"):
        self.socket = udp_socket(ip, server)
        self.sent = self.received = 0
        self.reply = None

    def __exit__(self, *_):
        self.socket.close()

    def send(self, datagram):
        self.sent += self.socket.send(datagram)

    def receive(self, patience):
        if not readable([self.socket], patience):
            return None
        datagram = self.socket.recv(2000)
        self.received += len(datagram)
        return datagram

    def drain(self):
        """Returns all the bytes received so far."""
        while self.receive(0):
            pass
        return self.received

    def ask(self):
        """Returns the cookie. The server has by then read all that was sent before."""
        nonce = os.urandom(8)
        for _ in range(PATIENCE):
            self.send((QUERY + nonce).ljust(160, b"\0"))
            while datagram := self.receive(1):
                if datagram.startswith(REPLY + nonce):
                    self.reply = datagram
                    return int.from_bytes(datagram[COOKIE], "big")
        raise AssertionError("the server does not answer")

    def connect(self, cookie):
        """ENet's CONNECT, with a new connection's id."""
        self.send(struct.pack(">HHBBHHBB8I4sI", 0x8FFF, 0, 0x82, 0xFF, 1, 0, 0xFF, 0xFF,
                              1400, 65536, 2, 0, 0, 5000, 2, 0, os.urandom(4), cookie))


class Tap(AbstractContextManager):
    """A relay for one player that keeps the traffic in `up` and `down`, and can add its own. With
    `claim`, another server's reply to a query, it passes off that server's fingerprint."""

    def __init__(self, server, claim=None):
        self._near, self._far = udp_socket(), udp_socket(to=server)
        self.port = self._near.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.up, self.down = [], []
        self._player, self._claim, self._open = None, claim, True
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def __exit__(self, *_):
        self._open = False
        self._thread.join()
        self._near.close()
        self._far.close()

    @staticmethod
    def is_sealed(datagram):
        return datagram[2:4] == b"\x49\x01"  # ENet's SEND_UNSEQUENCED, on channel 1

    def send_up(self, datagram):
        self._far.send(datagram)

    def send_down(self, datagram):
        self._near.sendto(datagram, self._player)

    def _carry(self):
        while self._open:
            ready = readable([self._near, self._far], 0.1)
            with suppress(ConnectionError):
                if self._near in ready:
                    datagram, self._player = self._near.recvfrom(2000)
                    self.up.append(datagram)
                    self.send_up(datagram)
                if self._far in ready:
                    datagram = bytearray(self._far.recv(2000))
                    if self._claim and datagram.startswith(REPLY):
                        datagram[FINGERPRINT] = self._claim[FINGERPRINT]
                    self.down.append(bytes(datagram))
                    self.send_down(datagram)
