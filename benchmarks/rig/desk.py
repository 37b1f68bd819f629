"""The real process in one server, with a member who asks it things."""

import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support.model_server import ModelServer
from tests.support.process import Deployment
from tests.support.scene import Scene
from tests.support.standin import StandIn


@asynccontextmanager
async def open_scene():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        async with StandIn() as discord, ModelServer() as model, Deployment(discord, Path(folder)) as deployment:
            scene = Scene(discord, model, deployment, patch)
            deployment.env["XDG_CONFIG_HOME"] = folder  # for the database's key
            scene.configure(
                limits={"replies_per_member_minute": 10_000, "replies_per_member_hour": 10_000},
                spending={"member_share": 1},
                monitoring={"verbose": True},
            )
            yield scene
            await deployment.processes[-1].stop()
            deployment.processes.clear()  # or its log would be printed
