"""The service on a socket, from its first request to its last."""

import gc
import ipaddress
import signal
import socket
import sys
import warnings
from collections.abc import Callable

import uvicorn

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.server.app import App
from spanwise.server.connections import Connection
from spanwise.server.service import Service

_FIRST_TEXTS = ("我们明天去成都", "She flies to Oslo on Friday.")


def run(service: Service, *, host: str, port: int, workers: int = 1) -> None:
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if service.gate.token is None and not ipaddress.ip_address(address).is_loopback:
            message = "Anyone who can reach this machine can use the service. Set SPANWISE_TOKEN to guard it."
            warnings.warn(message, SpanwiseWarning, stacklevel=2)

        def announce() -> None:
            shown = f"[{address}]" if ":" in address else address
            print(f"Serving on http://{shown}:{port}. Ctrl-C stops it.", file=sys.stderr, flush=True)

        if workers == 1:
            serve(service, listener, announce)
        else:
            from spanwise.server.workers import in_workers

            in_workers(workers, (serve, service), listener, announce)


def serve(service: Service, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Answer requests in this process, until SIGINT or SIGTERM."""
    if service.nlp.layers:  # Models and grammars load on first use, which should not be a user's.
        list(service.nlp.pipe(_FIRST_TEXTS))
    warnings.simplefilter("ignore", SpanwiseWarning)  # they quote texts, which the log must not hold
    server = uvicorn.Server(
        uvicorn.Config(
            App(service),
            http=Connection,
            lifespan="off",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
        )
    )
    gc.freeze()  # so that no request waits for a collection to pass over the models
    gc.set_threshold(20_000)  # spans form no cycles, and a batch makes thousands

    def stop(*_: object) -> None:
        server.should_exit = True

    # Uvicorn finishes the requests in hand, and then passes the signal on to these.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    ready()
    server.run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError, ValueError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SpanwiseError(
            f"Cannot listen on {host}, port {port}: {reason}. Give another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
