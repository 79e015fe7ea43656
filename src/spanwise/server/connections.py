"""Uvicorn's HTTP protocol, with a limit on the time that a request's headers may take."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_SECONDS = 10  # from the connection's start, or from its last reply

_LATE = b'{"detail":"The headers did not arrive within %d seconds. Send the request again."}' % HEADER_SECONDS
_REPLY = (
    b"HTTP/1.1 408 Request Timeout\r\n"
    b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%b"
) % (len(_LATE), _LATE)


class Connection(HttpToolsProtocol):
    """Uvicorn's own timer starts only after a reply, and any byte stops it for good."""

    _timer: asyncio.TimerHandle
    _in_headers = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(HEADER_SECONDS, self._expire)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._in_headers = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_headers = False
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(HEADER_SECONDS, self._expire)
        super().on_response_complete()

    def _expire(self) -> None:
        is_busy = self.cycle is not None and not self.cycle.response_complete
        if not (is_busy or self.transport.is_closing()):
            if self._in_headers:
                self.transport.write(_REPLY)
            self.transport.close()
