"""What a request must pass before any work is done for it: the token, the queue, the size, the schema."""

import asyncio
import hmac
import json
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from spanwise.errors import SpanwiseError

BODY_SECONDS = 30  # or a few slow senders could hold every place in the queue

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)


@dataclass
class Gate:
    max_bytes: int
    max_queue: int
    token: str | None = None
    in_hand: int = 0  # only the event loop changes it

    def check_token(self, request: Request) -> None:
        if self.token is None:
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.strip().encode(), self.token.encode()):
            message = "The token is missing or wrong. Send the header Authorization: Bearer TOKEN."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    @contextmanager
    def admitted(self, request: Request, report: Callable[[int], None]) -> Iterator[None]:
        """Hold a place in the queue, and report how many are held. A refusal leaves the body unread."""
        self.check_token(request)
        if int(request.headers.get("content-length", 0)) > self.max_bytes:
            raise self._too_large()
        if self.in_hand >= self.max_queue:
            message = f"{self.max_queue:,} requests are in hand, which is the limit. Try again shortly."
            raise HTTPException(503, message, {"Retry-After": "1"})
        self.in_hand += 1
        report(self.in_hand)
        try:
            yield
        finally:
            self.in_hand -= 1
            report(self.in_hand)

    async def read(self, request: Request, schema: type[Model]) -> Model:
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for piece in request.stream():
                    body += piece
                    if len(body) > self.max_bytes:
                        raise self._too_large()
        except ClientDisconnect:
            raise _gone() from None
        except TimeoutError:
            message = f"The body did not arrive within {BODY_SECONDS} seconds. Send it again."
            raise HTTPException(408, message, {"Connection": "close"}) from None
        return _parsed(body, schema)

    def _too_large(self) -> HTTPException:
        return HTTPException(
            413, f"The body is over {self.max_bytes:,} bytes, the limit. Send less at a time."
        )


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """Await the work, and cancel it if the client leaves. The request's body must have been read."""
    working = asyncio.ensure_future(work)
    leaving = asyncio.ensure_future(request.receive())  # after the body, the only message is a disconnection
    leaving.add_done_callback(lambda _: working.cancel())
    try:
        return await working
    except asyncio.CancelledError:
        if leaving.done():
            raise _gone() from None
        raise
    finally:
        leaving.cancel()


def _gone() -> HTTPException:
    """Make the reply that nobody will read, but that the metrics count. Its status is nginx's for this."""
    return HTTPException(499, "The client left before the reply.")


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value


# Pydantic's own parser refuses half of a surrogate pair, which a text cut short by JavaScript may end in.
_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def _parsed(body: bytearray, schema: type[Model]) -> Model:
    try:
        fields = _DECODER.decode(body.decode("utf-8-sig"))
    except (RecursionError, ValueError) as error:
        raise SpanwiseError(f"The body is not JSON in UTF-8 ({error}). See /docs for an example.") from None
    if not isinstance(fields, dict):
        raise SpanwiseError("The body is not a JSON object. See /docs for an example.")
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(str(part)[:40] for part in first["loc"] if part != "object")
        raise SpanwiseError(
            f"{place}: {first['msg']}. The fields are {', '.join(schema.model_fields)}."
        ) from None
