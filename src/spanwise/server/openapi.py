"""The OpenAPI description, and its page, which needs no network."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from spanwise.server import schemas
from spanwise.server.service import Service

_REFERENCE = "#/components/schemas/{model}"
_PROBLEMS = {
    401: "The token is missing or wrong.",
    408: "The request came too slowly.",
    413: "The body is over the limit.",
    422: "The request cannot be carried out as it stands.",
    503: "The queue is full.",
}


def described(service: Service) -> FastAPI:
    gate = service.gate
    limits = f"A body may have {gate.max_bytes:,} bytes, and {gate.max_queue:,} requests may be in hand."
    app = FastAPIOffline(
        title="Spanwise",
        version=version("spanwise"),
        description=f"Spans in Chinese and English text. {limits}",
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.post("/analyze", **_route(schemas.AnalyzeRequest, schemas.Docs))(service.analyze)
    app.post("/keywords", **_route(schemas.KeywordsRequest, schemas.Keywords))(service.keywords)
    app.post("/summarize", **_route(schemas.SummarizeRequest, schemas.Summaries))(service.summarize)
    app.post("/redact", **_route(schemas.RedactRequest, schemas.Redactions))(service.redact)
    app.post("/restore", **_route(schemas.RestoreRequest, schemas.Restored))(service.restore)
    if service.answerer is not None:
        app.post("/answer", **_route(schemas.AnswerRequest, schemas.Answers))(service.answer)
    app.get("/health", responses={200: {"model": schemas.Health}})(service.health)
    refused: dict[int | str, dict[str, Any]] = {401: {"description": _PROBLEMS[401]}}
    app.get("/metrics", response_class=PlainTextResponse, responses=refused)(service.metrics)
    _complete(app, guarded=gate.token is not None)
    return app


def _route(request: type[BaseModel], reply: type[BaseModel]) -> dict[str, Any]:
    """The arguments that describe a route."""
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=request.__name__)}}}
    problems = {status: {"model": schemas.Problem, "description": why} for status, why in _PROBLEMS.items()}
    return {
        "responses": {200: {"model": reply}, **problems},
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


def _complete(app: FastAPI, *, guarded: bool) -> None:
    """Add the requests' schemas, and the token if there is one."""
    description = app.openapi()
    requests = (
        schemas.AnalyzeRequest,
        schemas.KeywordsRequest,
        schemas.SummarizeRequest,
        schemas.AnswerRequest,
        schemas.RedactRequest,
        schemas.RestoreRequest,
    )
    _, top = models_json_schema([(each, "validation") for each in requests], ref_template=_REFERENCE)
    description["components"]["schemas"] |= top["$defs"]
    if guarded:
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"token": []}]
        description["paths"]["/health"]["get"]["security"] = []
