"""A client for WebDriver BiDi, the protocol that drives both browsers: JSON over a WebSocket."""

import json
import socket
import struct
from collections.abc import Callable
from typing import Any

PATIENCE_SECONDS = 120
_HANDSHAKE = (
    "GET /session HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_LAST_FRAME, _TEXT, _MASKED = 0x80, 0x01, 0x80
_LENGTH_IN_2_BYTES, _LENGTH_IN_8_BYTES = 126, 127


class Connection:
    def __init__(self, port: int, on_event: Callable[[str, Any], None]) -> None:
        self._on_event = on_event
        self._calls = 0
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self._input = self._socket.makefile("rb")
        self._socket.sendall(_HANDSHAKE.format(port).encode())
        while self._input.readline().strip():
            pass

    def close(self) -> None:
        self._input.close()
        self._socket.close()

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        text = json.dumps({"id": self._calls, "method": method, "params": params}).encode()
        if len(text) < _LENGTH_IN_2_BYTES:  # A length must take its shortest form.
            length = struct.pack("!B", _MASKED | len(text))
        elif len(text) < 1 << 16:
            length = struct.pack("!BH", _MASKED | _LENGTH_IN_2_BYTES, len(text))
        else:
            length = struct.pack("!BQ", _MASKED | _LENGTH_IN_8_BYTES, len(text))
        masked = b"\x01" * 4 + bytes(byte ^ 1 for byte in text)  # A client must give a mask.
        self._socket.sendall(bytes([_LAST_FRAME | _TEXT]) + length + masked)
        while (reply := self.receive()).get("id") != self._calls:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}: {reply['message']}")
        return reply["result"]

    def receive(self) -> Any:
        text, flags = b"", 0
        while not flags & _LAST_FRAME:
            header = self._input.read(2)
            if not header:
                raise RuntimeError("the browser has stopped")
            flags, length = header
            if length >= _LENGTH_IN_2_BYTES:
                digits = self._input.read(2 if length == _LENGTH_IN_2_BYTES else 8)
                length = int.from_bytes(digits, "big")
            text += self._input.read(length)
        message = json.loads(text)
        if message["type"] == "event":
            self._on_event(message["method"], message["params"])
        return message
