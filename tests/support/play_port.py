"""A server's UDP port spoken by hand, through the real ENet, to send what no client would."""

import ctypes
import socket
import struct
from typing import Any, Optional, Self

from support.programs import wait_for

ENET = ctypes.CDLL("libenet.so.7")
CONNECT, DISCONNECT, RECEIVE = 1, 2, 3
UNSEQUENCED = 2
POINTER, SIZE, U32 = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint32


class Packet(ctypes.Structure):
    _fields_ = [("references", SIZE), ("flags", U32), ("data", POINTER), ("size", SIZE)]


class Event(ctypes.Structure):
    _fields_ = [
        ("type", ctypes.c_int),
        ("peer", POINTER),
        ("channel", ctypes.c_uint8),
        ("data", U32),
        ("packet", ctypes.POINTER(Packet)),
    ]


for maker in ENET.enet_host_create, ENET.enet_host_connect, ENET.enet_packet_create:
    maker.restype = POINTER


def bits(value: int, count: int) -> str:
    return "".join(str(value >> i & 1) for i in range(count))


def number(value: int) -> str:
    length = value.bit_length()
    return bits(length, 4) + bits(value, length - 1) if length < 15 else "1111" + bits(value, 32)


def input_packet(first_tick: int, inputs: list[bytes], confirmed_frame: int = 0) -> bytes:
    """The layout in docs/reference/multiplayer.md, written again to hold the server to it."""
    text = number(confirmed_frame) + number(0xFFFFFFFF) + number(0) + bits(0, 4)
    text += number(first_tick) + number(len(inputs))
    text += "".join("1" + bits(byte, 8) for each in inputs for byte in each)
    return int(text[::-1], 2).to_bytes((len(text) + 7) // 8, "little")


def tick_of(frame: bytes) -> int:
    rest, value = int.from_bytes(frame, "little"), 0
    for _ in "frame", "tick":
        length, rest = rest & 15, rest >> 4
        count = 32 if length == 15 else max(length - 1, 0)
        value = rest & (1 << count) - 1 | (1 << count if 0 < length < 15 else 0)
        rest >>= count
    return value


class PlayPort:
    def __init__(self, port: int, admission_pass: int) -> None:
        address = socket.inet_aton("127.0.0.1") + struct.pack("<Hxx", port)
        self.host = POINTER(ENET.enet_host_create(None, SIZE(1), SIZE(1), 0, 0))
        self.peer = POINTER(
            ENET.enet_host_connect(self.host, address, SIZE(1), U32(admission_pass))
        )
        self.state: Optional[int] = None
        self.tick = -1
        wait_for(lambda: self.serve().state, "ENet's handshake", 120)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        ENET.enet_host_destroy(self.host)

    def serve(self) -> Self:
        event = Event()
        while ENET.enet_host_service(self.host, ctypes.byref(event), 0) > 0:
            if event.type != RECEIVE:
                self.state = event.type
                continue
            frame = ctypes.string_at(event.packet.contents.data, event.packet.contents.size)
            self.tick = max(self.tick, tick_of(frame))
            ENET.enet_packet_destroy(event.packet)
        return self

    def send(self, data: bytes, times: int = 1) -> None:
        for _ in range(times):
            packet = POINTER(ENET.enet_packet_create(data, SIZE(len(data)), UNSEQUENCED))
            if ENET.enet_peer_send(self.peer, 0, packet) < 0:
                ENET.enet_packet_destroy(packet)
        self.serve()
