"""The OpenAPI description, against the route table's source and the daemon's real replies."""

import re

import pytest
from support.programs import ROOT
from support.showcase import Showcase
from support.sledding import PASSWORD, race_report, replay

pytestmark = pytest.mark.usefixtures("database")

JSON_TYPES = dict(string=[str], integer=[int], number=[int, float], boolean=[bool], array=[list])
JSON_TYPES.update(object=[dict], null=[type(None)])


@pytest.fixture
def site(tmp_path):
    with Showcase(tmp_path) as daemon:
        yield daemon


def operations(description):
    paths = description["paths"].items()
    return {(method.upper(), path): each[method] for path, each in paths for method in each}


def rows_in_the_source():
    source = "".join(path.read_text() for path in (ROOT / "webd").rglob("*.c"))
    rows = re.findall(r'\{"(GET|POST|PUT|PATCH|DELETE)",\s*"(/[^"]*)",', source)
    return {(method, re.sub(r"[:*](\w+)", r"{\1}", path)) for method, path in rows}


def flatten(schema, schemas):
    if "$ref" in schema:
        return flatten(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if "allOf" not in schema:
        return schema
    parts = [flatten(part, schemas) for part in schema["allOf"]]
    properties = {key: value for part in parts for key, value in part["properties"].items()}
    required = [key for part in parts for key in part["required"]]
    return dict(type="object", properties=properties, required=required)


def check(value, schema, schemas, where):
    """Stricter than JSON Schema: a key that is not described is an error too."""
    if "anyOf" in schema:
        schema = schema["anyOf"][value is None]
    schema = flatten(schema, schemas)
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    assert any(type(value) in JSON_TYPES[name] for name in names), where
    assert value in schema.get("enum", [value]), where
    if isinstance(value, list):
        for item in value:
            check(item, schema["items"], schemas, f"{where}[]")
    if isinstance(value, dict):
        assert set(schema.get("required", [])) <= set(value), where
        for key, item in value.items():
            inner = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            assert inner, f"{where}.{key} is not described"
            check(item, inner, schemas, f"{where}.{key}")


def test_the_description_the_route_table_and_the_manual_agree(site):
    described = operations(site.get_json("/openapi.json"))
    assert set(described) == rows_in_the_source()
    manual = (ROOT / "docs/reference/api.md").read_text()
    for (method, path), operation in described.items():
        assert operation["summary"]
        in_path = [each["name"] for each in operation["parameters"] if each["in"] == "path"]
        assert in_path == re.findall(r"{(\w+)}", path)
        spelled = re.sub(r"{(\w+)}", lambda match: match[1].upper(), path.replace("{product}", "P"))
        assert f"{method} {spelled}`" in manual

        # Every row is reached, and asks for what the description says it does.
        reply = site.request(method, re.sub(r"{\w+}", "1", path.replace("{product}", "sledding")))
        assert "nothing at this address" not in reply.body.decode(errors="replace"), path
        to_login = reply.headers.get("Location", "").endswith("/login")
        assert (reply.status == 401 or to_login) == bool(operation["security"]), path


@pytest.mark.always_on_both
def test_real_replies_fit_their_schemas(site):
    description = site.get_json("/openapi.json")
    described, schemas = operations(description), description["components"]["schemas"]
    exercised = set()

    def call(method, route, body=None, token=None, query="", **values):
        path = route if route.startswith("/") else "/{product}/json/" + route
        reply = site.request(method, path.format(product="sledding", **values) + query, body, token)
        responses = described[method, path]["responses"]
        content = responses[str(reply.status) if reply.status < 400 else "default"]["content"]
        check(reply.json, content[reply.headers["Content-Type"]]["schema"], schemas, path)
        if reply.status < 400:
            exercised.add((method, path))
        return reply.json

    for route in ("/healthz", "fullreport", "scoreboard", "boards", "records", "account"):
        call("GET", route)
    assert call("GET", "channels")["channels"][0]["name"] == "stable"
    for query in ("", "&period=day&friends=Autopilot&around=Ana"):
        call("GET", "records", query=f"?track=glacier{query}")
    call("GET", "board", query="?track=glacier")
    call("GET", "boards", query="?archived=1")
    assert call("GET", "players/{name}", name="Ana")["online_races"]
    assert call("GET", "races/{id}", id=site.online_race)["results"]
    call("GET", "runs/{id}/ghost", id=site.record)
    for run in (site.record, site.pending, site.rejected, site.unranked):
        call("GET", "runs/{id}", id=run)
    for route in ("account", "account/export"):
        call("GET", route, token=site.token("Cheat"))

    credentials = {"name": "New", "password": PASSWORD}
    token = call("POST", "accounts", credentials)["token"]
    call("POST", "runs", replay(), token)
    report = race_report([call("POST", "tickets", token=token)["ticket"], "kb_made_up"])
    check(report, schemas["RaceReport"], schemas, "the report")
    call("POST", "races", report, site.game_server)
    assert call("GET", "account/export", token=token)["online_races"]
    change = {"password": PASSWORD, "new_password": PASSWORD}
    call("POST", "logout", token=call("POST", "account/password", change, token)["token"])
    for route in ("logout-everywhere", "account/delete"):
        call("POST", route, {"password": PASSWORD}, call("POST", "login", credentials)["token"])

    def answers_json(operation):
        return "application/json" in next(iter(operation["responses"].values()))["content"]

    json_routes = {key for key in described if "/json/" in key[1] and answers_json(described[key])}
    assert json_routes <= exercised
