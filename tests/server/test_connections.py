"""Clients that stop before their headers end, against a server in this process with a short limit."""

import asyncio
import socket

import uvicorn

from spanwise.server import connections

LIMIT = 0.2
WHOLE = b"GET / HTTP/1.1\r\nHost: local\r\n\r\n"


async def slow_app(scope, receive, send):
    await asyncio.sleep(2 * LIMIT)
    await send({"type": "http.response.start", "status": 204, "headers": []})
    await send({"type": "http.response.body"})


def test_half_sent_headers_time_out_and_a_slow_reply_does_not(monkeypatch):
    async def statuses(port, *pieces):
        """Send each piece after the reply to the one before, and read until the server hangs up."""
        client = socket.create_connection(("127.0.0.1", port))
        client.sendall(pieces[0])
        reader, writer = await asyncio.open_connection(sock=client)
        replies = b""
        for piece in pieces[1:]:
            replies += await reader.readuntil(b"\r\n\r\n")
            writer.write(piece)
        replies += await reader.read()
        writer.close()
        return [int(reply[:3]) for reply in replies.split(b"HTTP/1.1 ")[1:]]

    async def main():
        config = uvicorn.Config(
            slow_app, http=connections.Connection, lifespan="off", log_config=None, ws="none"
        )
        server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
        port, serving = listener.getsockname()[1], asyncio.create_task(server.serve([listener]))
        try:
            async with asyncio.timeout(60):
                return await asyncio.gather(*(statuses(port, *pieces) for pieces in cases))
        finally:
            server.should_exit = True
            await serving

    cases = {
        (b"",): [],
        (WHOLE[:20],): [408],
        (WHOLE + WHOLE,): [204, 204],
        (WHOLE, WHOLE[:20]): [204, 408],
        (WHOLE, b"\r\n"): [204],
    }
    monkeypatch.setattr(connections, "HEADER_SECONDS", LIMIT)
    assert asyncio.run(main()) == list(cases.values())
