"""Checks a document against schemas/, as a user's validator would, and more strictly."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from hotloop_tools.study.definition import tomllib

ROOT = Path(__file__).resolve().parents[3]
FROZEN = Path(__file__).with_name("version-1")
SCHEMAS = {path.name: json.loads(path.read_text()) for path in ROOT.glob("schemas/*.schema.json")}
REGISTRY = Registry().with_resources(
    (name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items()
)


def _refuse_constant(word):
    raise ValueError(f"{word} is not JSON")


def strict_json(text):
    return json.loads(text, parse_constant=_refuse_constant)


def read(path):
    return (tomllib.loads if path.suffix == ".toml" else strict_json)(path.read_text())


def kind_in_study(relative):
    """The schema of a file in a study's folder."""
    if relative.suffix == ".toml":
        return "study-definition"
    if relative.parts[:2] == ("work", "earlier"):
        return kind_in_study(Path(*relative.parts[3:]))
    if relative.parts[0] == "work":
        return "bench" if relative.name == "round.json" else "study-work"
    return {"study.json": "study", "code": "loops"}.get(relative.parts[0], "bench")


def documents_in_study(folder):
    paths = sorted(folder.rglob("*.json"))
    return [(kind_in_study(path.relative_to(folder)), path) for path in paths]


@cache
def _validator(address):
    return Draft202012Validator({"$ref": address}, registry=REGISTRY)


def errors(kind, document):
    found = _validator(f"{kind}.schema.json").iter_errors(document)
    return [f"{error.json_path}: {error.message[:300]}" for error in found]


@cache
def _schema_at(address):
    return REGISTRY.resolver().lookup(address).contents


def _in_force(address, value):
    """The address, and that of every other schema that it applies to the same value."""
    schema = _schema_at(address)
    if isinstance(schema, bool):
        return []
    others = []
    if reference := schema.get("$ref"):
        file, _, pointer = reference.partition("#")
        others.append(f"{file or address.partition('#')[0]}#{pointer}")
    for word in ("allOf", "anyOf", "oneOf"):
        branches = [f"{address}/{word}/{index}" for index in range(len(schema.get(word, [])))]
        others += [one for one in branches if word == "allOf" or _validator(one).is_valid(value)]
    if "if" in schema:
        branch = "then" if _validator(f"{address}/if").is_valid(value) else "else"
        others += [f"{address}/{branch}"] * (branch in schema)
    return [address, *(found for other in others for found in _in_force(other, value))]


def _undescribed(addresses, value, place):
    if not isinstance(value, dict | list):
        return
    schemas = {one: _schema_at(one) for address in addresses for one in _in_force(address, value)}
    if isinstance(value, list):
        items = [f"{address}/items" for address, schema in schemas.items() if "items" in schema]
        for item in value:
            yield from _undescribed(items, item, f"{place}[]")
        return
    maps = [
        f"{a}/additionalProperties" for a, s in schemas.items() if s.get("additionalProperties")
    ]
    for key, member in value.items():
        own = [
            f"{a}/properties/{key}" for a, s in schemas.items() if key in s.get("properties", {})
        ]
        words = ("description" in _schema_at(one) for a in own for one in _in_force(a, member))
        if not maps and not any(words):
            yield f"{place}.{key}"
        else:
            yield from _undescribed(own or maps, member, f"{place}.{key}")


def undescribed(kind, document):
    """The fields that the schema lets pass only because it is open to later additions."""
    return sorted(set(_undescribed([f"{kind}.schema.json#"], document, "$")))


def check(kind, document):
    assert not (found := errors(kind, document)), found
    assert not (found := undescribed(kind, document)), f"{kind}.schema.json lacks {found}"
    return document
