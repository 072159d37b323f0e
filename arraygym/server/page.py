"""The OpenAPI description as a page. It has no script, and fetches nothing."""

from __future__ import annotations

from html import escape
from typing import Any

_STYLE = (
    "body{font:16px/1.5 system-ui;max-width:60em;margin:2em auto;padding:0 1em}"
    "td{padding:.1em 1.5em .1em 0;vertical-align:top}h3{font-family:monospace;margin-top:2em}"
)


def page(description: dict[str, Any]) -> str:
    info = description["info"]
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{info["title"]}</title>',
        f"<style>{_STYLE}</style><h1>{info['title']} {info['version']}</h1>",
        f'<p>{escape(info["description"])}<p>For programs: <a href="openapi.json">openapi.json</a>',
        "<h2>Routes</h2>",
    ]
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            parts.append(f"<h3>{method.upper()} {path}</h3><p>{escape(operation['description'])}")
            bodies = {"body": operation.get("requestBody"), **operation["responses"]}
            parts.append(_table({name: _of_body(body) for name, body in bodies.items() if body}))
    parts.append("<h2>Bodies</h2>")
    for name, schema in _objects(description["components"]["schemas"]).items():
        parts += [f'<h3 id="{name}">{name}</h3>', _table(schema.get("properties", {}))]
    return "\n".join(parts)


def _objects(named: dict[str, Any]) -> dict[str, Any]:
    """With the rows of requests, which are described in place and have only a title."""
    fields = (field for schema in named.values() for field in schema.get("properties", {}).values())
    rows = (field.get("items", {}) for field in fields)
    return named | {row["title"]: row for row in rows if "properties" in row}


def _of_body(body: dict[str, Any]) -> dict[str, Any]:
    schema = next(iter(body["content"].values())).get("schema", {})
    return {**schema, "description": body.get("description", "")}


def _table(schemas: dict[str, dict[str, Any]]) -> str:
    rows = (
        f"<tr><td><code>{name}</code><td>{_type(schema)}<td>{escape(schema.get('description', ''))}"
        for name, schema in schemas.items()
    )
    return f"<table>{''.join(rows)}</table>"


def _type(schema: dict[str, Any]) -> str:
    name = schema["title"] if "properties" in schema else schema.get("$ref", "").rpartition("/")[2]
    if name:
        return f'<a href="#{name}">{name}</a>'
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    choices = [*map(_type, schema.get("anyOf", ())), *schema.get("enum", ())]
    return " | ".join(choices) or str(schema.get("type", ""))
