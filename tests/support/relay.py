"""A bad network on loopback: it passes TCP and UDP on to one server, late, unevenly or never."""

import heapq
import itertools
import random
import selectors
import socket
import threading
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Callable, Optional, Self

LOOPBACK = "127.0.0.1"
UDP_HEADER_BYTES, TCP_HEADER_BYTES = 28, 52


@dataclass
class Weather:
    """Each way takes half the round trip, give or take the whole jitter, and has the whole loss."""

    round_trip_s: float = 0.1
    jitter_s: float = 0.02
    loss: float = 0.02


@dataclass
class Door:
    """One port of the relay, for one client. It notes when and how much it sent to that client."""

    port: int
    datagrams: list[tuple[float, int]] = field(default_factory=list)
    segments: list[tuple[float, int]] = field(default_factory=list)
    blocked: bool = False  # it loses every datagram
    # Given each datagram for the client, it returns what to send in its place.
    tamper: Optional[Callable[[bytes], bytes]] = None

    @property
    def address(self) -> str:
        return f"{LOOPBACK}:{self.port}"


def bound_pair() -> tuple[socket.socket, socket.socket]:
    while True:
        listener = socket.create_server((LOOPBACK, 0))
        datagrams = socket.socket(type=socket.SOCK_DGRAM)
        try:
            datagrams.bind(listener.getsockname())
            return listener, datagrams
        except OSError:
            listener.close()
            datagrams.close()


class Relay:
    """with Relay(server.port) as relay: connect_to(relay.door().address)"""

    def __init__(self, server_port: int, weather: Weather = Weather(), seed: int = 1) -> None:
        self.server = (LOOPBACK, server_port)
        self.weather = weather
        self.random = random.Random(seed)
        self.selector = selectors.EpollSelector()
        self.sockets: list[socket.socket] = []
        self.queue: list[tuple[float, int, Callable[[], Any]]] = []
        self.order = itertools.count()
        self.stream_due: dict[socket.socket, float] = {}
        self.running = True
        self.thread = threading.Thread(target=self._run)
        self.thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.running = False
        self.thread.join()
        for held in self.sockets:
            held.close()
        self.selector.close()

    def door(self) -> Door:
        listener, outer = bound_pair()
        door = Door(listener.getsockname()[1])
        self._watch(listener, partial(self._accept, door, listener))
        self._watch(outer, partial(self._from_client, door, outer, {}))
        return door

    def _watch(self, watched: socket.socket, on_readable: Callable[[], None]) -> None:
        self.sockets.append(watched)
        self.selector.register(watched, selectors.EVENT_READ, on_readable)

    def _arrival(self) -> float:
        jitter_s = self.random.uniform(-self.weather.jitter_s, self.weather.jitter_s)
        return time.monotonic() + self.weather.round_trip_s / 2 + jitter_s

    def _post(self, door: Door, deliver: Callable[[], Any]) -> None:
        if not door.blocked and self.random.random() >= self.weather.loss:
            heapq.heappush(self.queue, (self._arrival(), next(self.order), deliver))

    def _from_client(self, door: Door, outer: socket.socket, inners: dict[Any, Any]) -> None:
        data, client = outer.recvfrom(65536)
        if client not in inners:
            inner = inners[client] = socket.socket(type=socket.SOCK_DGRAM)
            inner.connect(self.server)
            self._watch(inner, partial(self._from_server, door, inner, outer, client))
        self._post(door, partial(inners[client].send, data))

    def _from_server(
        self, door: Door, inner: socket.socket, outer: socket.socket, client: Any
    ) -> None:
        data = inner.recv(65536)
        door.datagrams.append((time.monotonic(), len(data) + UDP_HEADER_BYTES))
        self._post(door, partial(outer.sendto, door.tamper(data) if door.tamper else data, client))

    def _accept(self, door: Door, listener: socket.socket) -> None:
        client, _ = listener.accept()
        server = socket.create_connection(self.server)
        for source, sink, log in (client, server, []), (server, client, door.segments):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._watch(source, partial(self._stream, source, sink, log))

    def _stream(self, source: socket.socket, sink: socket.socket, log: list[Any]) -> None:
        """A stream keeps its order. It is cut at a random place, as a network may cut it."""
        try:
            data = source.recv(self.random.randint(1, 1400))
        except ConnectionError:
            data = b""
        log.append((time.monotonic(), len(data) + TCP_HEADER_BYTES))
        if not data:
            self.selector.unregister(source)
        due = self.stream_due[sink] = max(self._arrival(), self.stream_due.get(sink, 0))
        deliver: Callable[[], Any] = partial(sink.sendall, data)
        if not data:
            deliver = partial(sink.shutdown, socket.SHUT_WR)
        heapq.heappush(self.queue, (due, next(self.order), deliver))

    def _run(self) -> None:
        while self.running:
            wait_s = min(self.queue[0][0] - time.monotonic(), 0.02) if self.queue else 0.02
            work = [key.data for key, _ in self.selector.select(max(wait_s, 0))]
            while self.queue and self.queue[0][0] <= time.monotonic():
                work.append(heapq.heappop(self.queue)[2])
            for piece in work:
                try:
                    piece()
                except OSError:
                    pass  # one end has gone, as either may
