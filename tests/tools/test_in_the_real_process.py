"""What members see when a provider or an MCP server fails."""

import asyncio

import pytest

from tests.support.encoder import encoder_path
from tests.support.model_server import ModelServer, offered
from tests.support.scene import scene
from tests.support.small_model import small_model_env
from tests.support.waiting import until
from tests.tools.test_mcp_servers import helper
from tests.tools.test_rounds import BINS, EFFORT_REFUSED, ORDINARY

pytestmark = pytest.mark.slow

__all__ = ["scene"]

SPARE = "the spare one here"


@pytest.fixture
async def spare():
    async with ModelServer(SPARE) as server:
        yield server


async def start(scene, spare=None, **llm):
    encoder_path()
    scene.deployment.env |= small_model_env()
    fallback = [{"base_url": spare.url, "model": "other"}] if spare else []
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "fallback": fallback, **llm})
    return await scene.deployment.start()


async def start_with_tools(scene, *tools, **llm):
    """The server lacks one tool, so that the log shows when it is connected."""
    scene.configure(mcp_servers={"my": helper(scene.deployment.folder, *tools, "absent", timeout=60)})
    process = await start(scene, **llm)
    await process.logged("has no tool absent")
    return process


@pytest.mark.parametrize(
    "error",
    [
        {"message": "The model `llama3-tool-use` has been decommissioned.", "code": "model_decommissioned"},
        {"message": "You have reached your specified API usage limits.", "type": "invalid_request_error"},
        {"message": "User location is not supported for the API use.", "status": "FAILED_PRECONDITION"},
    ],
    ids=["retired", "spending limit", "region"],
)
async def test_the_fallback_answers_for_a_model_that_refuses_everything(scene, spare, error):
    scene.model.fail(400, {"error": error})
    await start(scene, spare)
    assert (await scene.ask()).content == SPARE


async def test_thirty_mentions_move_from_a_model_that_hangs_to_the_fallback(scene, spare):
    askers = {scene.server.add_channel(f"room-{at}"): scene.server.add_member(f"member{at}") for at in range(30)}
    scene.model.hang()
    await start(scene, spare, timeout=8)
    answers = await asyncio.gather(*(scene.ask(room, member=member) for room, member in askers.items()))
    assert [each.content for each in answers] == [SPARE] * 30


async def test_tools_outlast_a_refused_parameter_and_a_refused_tool(scene):
    def rule(body):
        if offered(body) and body.get("reasoning_effort") != "none":
            return 400, EFFORT_REFUSED
        return "my_find" in offered(body) and (400, "Invalid schema for function 'my_find'")

    scene.model.refuse(rule)
    scene.model.call("set_reminder", **BINS)
    process = await start_with_tools(scene, "find", "page", parameters={"reasoning_effort": "low"})
    assert "I'll remind you" in (await scene.ask(text="ricordami tra due ore la spazzatura")).content
    assert "my_page" in offered(scene.model.requests[-1])
    await process.logged("refuses the tool my_find")


async def test_the_model_gets_a_tools_error(scene):
    scene.model.answer(lambda body: "no room left, sorry" if "The playlist is full" in str(body) else "Added!")
    scene.model.call("my_add_song", title="Jolene")
    await start_with_tools(scene, "add_song")
    assert (await scene.ask(text="put Jolene on the playlist")).content == "no room left, sorry"


async def test_calls_that_hang_hold_no_slot_of_the_model(scene):
    askers = {scene.server.add_channel(f"room-{at}"): scene.server.add_member(f"member{at}") for at in range(4)}
    await start_with_tools(scene, "stall")
    scene.model.call("my_stall")
    for room, member in askers.items():
        member.say(room, f"{scene.juno.mention} nice weather today")
    stalled = scene.deployment.folder / "stalled"
    await until(lambda: stalled.exists() and stalled.read_text() == "\n" * 4, timeout_s=60)
    scene.model.answer(ORDINARY)
    assert (await scene.ask()).content == ORDINARY
    assert not any("No result came" in prompt for prompt in scene.model.prompts)
