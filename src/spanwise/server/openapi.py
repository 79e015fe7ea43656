"""The OpenAPI description. Routes read their own bodies, within the limits, so it is told what they take."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from spanwise.server import schemas

_REFERENCE = "#/components/schemas/{model}"
_PROBLEMS = {
    401: "The token is missing or wrong.",
    408: "The body came too slowly.",
    413: "The body is over the limit.",
    422: "The request cannot be carried out as it stands.",
    503: "The queue is full.",
}


def described(request: type[BaseModel], reply: type[BaseModel]) -> dict[str, Any]:
    """The arguments that describe a route."""
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=request.__name__)}}}
    problems = {status: {"model": schemas.Problem, "description": why} for status, why in _PROBLEMS.items()}
    return {
        "responses": {200: {"model": reply}, **problems},
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


def complete(app: FastAPI, *, guarded: bool) -> None:
    """Add the requests' schemas, and the token if there is one."""
    description = app.openapi()
    requests = (schemas.AnalyzeRequest, schemas.SummarizeRequest, schemas.AnswerRequest)
    _, top = models_json_schema([(each, "validation") for each in requests], ref_template=_REFERENCE)
    description["components"]["schemas"] |= top["$defs"]
    if guarded:
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"token": []}]
        description["paths"]["/health"]["get"]["security"] = []
