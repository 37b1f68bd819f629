"""An endpoint that refuses some tools, whatever it says."""

import pytest

from bot.config.settings import LlmSettings
from bot.llm.completion import Priority, Prompt
from bot.llm.model import open_model
from bot.tools import own
from tests.support.model_server import ModelServer, offered

PLAIN = Prompt("be kind", ("private words",), 50)
TEXT = {"type": "string"}


def holding(**properties):
    return {"type": "object", "properties": properties}


def is_strict(schema):
    """The rules of OpenAI and of Gemini together."""
    if schema.keys() & {"exclusiveMinimum", "$ref", "anyOf"} or not isinstance(schema.get("type"), str):
        return False
    if schema["type"] == "array":
        return "items" in schema and is_strict(schema["items"])
    return schema["type"] != "object" or ("properties" in schema and all(map(is_strict, schema["properties"].values())))


async def ask_twice(rule, **schemas):
    """The schemas that the second call sent, which must take one request, and the warnings."""
    tools = (*own.offers(), *({"name": name, "description": "", "parameters": each} for name, each in schemas.items()))
    prompt = Prompt(PLAIN.system, PLAIN.turns, 50, tools=tools, plain=PLAIN)
    async with ModelServer() as model, open_model(LlmSettings(base_url=model.url), None) as llm:
        model.refuse(rule)
        await llm.complete(prompt, Priority.REPLY, 1)
        first = model.requests[-1]
        model.requests.clear()
        await llm.complete(prompt, Priority.REPLY, 1)
    assert model.requests == [first]
    assert offered(first)[: len(own.offers())] == [tool["name"] for tool in own.offers()]
    return {each["function"]["name"]: each["function"]["parameters"] for each in first["tools"]}, llm.tool_warnings


@pytest.mark.parametrize("said", ["Invalid schema for function, at tools[8].function.parameters", "Bad request"])
@pytest.mark.parametrize(
    ("schema", "mended"),
    [
        ({"type": "object"}, holding()),
        (holding(tags={"type": "array"}), holding(tags={"type": "array", "items": TEXT})),
        (holding(size={"type": "integer", "exclusiveMinimum": 0}), holding(size={"type": "integer"})),
        (holding(type={"type": ["null", "number"]}), holding(type={"type": "number"})),
        (
            holding(at={"anyOf": [{"type": "null"}, {"$ref": "#/$defs/At"}]}) | {"$defs": {"At": holding(city=TEXT)}},
            holding(at=holding(city=TEXT)),
        ),
    ],
)
async def test_only_the_schema_that_is_refused_is_mended(schema, mended, said):
    def rule(body):
        return not all(is_strict(tool["function"]["parameters"]) for tool in body.get("tools", ())) and (400, said)

    fine = holding(code=TEXT | {"pattern": "[a-z]+"})
    sent, [warning] = await ask_twice(rule, fine=fine, odd=schema)
    assert (sent["fine"], sent["odd"]) == (fine, mended)
    assert "schema of the tool odd" in warning


async def test_a_tool_that_cannot_be_mended_is_left_out():
    endless = holding(next={"$ref": "#/$defs/Node"}) | {"$defs": {"Node": holding(next={"$ref": "#/$defs/Node"})}}
    sent, [warning] = await ask_twice(lambda body: "odd" in offered(body) and (400, "no"), odd=endless, fine=holding())
    assert ("odd" in sent, "fine" in sent) == (False, True)
    assert "refuses the tool odd" in warning


async def test_of_too_many_tools_the_last_are_left_out():
    most = len(own.offers()) + 1
    sent, warnings = await ask_twice(lambda body: len(offered(body)) > most and (400, "no"), a={}, b={}, c={})
    assert (len(sent), "a" in sent, len(warnings)) == (most, True, 2)
