"""`released_keys.json` has each released route's parameters, and the keys of its bodies."""

import json
from pathlib import Path

RELEASED = json.loads(Path(__file__).with_name("released_keys.json").read_text())


def keys(schema, named, prefix=""):
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    for part in filter(None, (*schema.get("anyOf", ()), schema.get("items"))):
        yield from keys(part, named, prefix)
    for key, part in schema.get("properties", {}).items():
        yield prefix + key
        yield from keys(part, named, f"{prefix}{key}.")


def test_released_routes_keep_their_parameters_and_keys(visitor):
    described = visitor.get("/api/v1/openapi.json").json()
    for route, released in RELEASED.items():
        method, path = route.split()
        operation = described["paths"][path][method.lower()]
        present = {f"?{parameter['name']}" for parameter in operation["parameters"]}
        for body in (operation["responses"]["200"], operation.get("requestBody", {})):
            for content in body.get("content", {}).values():
                present.update(keys(content["schema"], described["components"]["schemas"]))
        assert set(released.split()) - present == set(), route
