import os
import subprocess
import sys
import time

import pytest

from tests.support.process import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it runs in a Linux image")


@pytest.fixture
def start(tmp_path):
    (tmp_path / "chimein").write_text('#!/bin/sh\necho "ran $*"\nexit 3\n')
    (tmp_path / "chimein").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "XDG_CACHE_HOME": str(tmp_path)}
    script = CHECKOUT / "deploy" / "entrypoint.sh"
    return lambda command: subprocess.Popen([script, command], env=env, stdout=subprocess.PIPE, text=True)


def outcome(process):
    return process.communicate(timeout=30)[0], process.returncode


def test_only_a_quick_second_run_waits_and_it_can_be_stopped_meanwhile(start, tmp_path):
    assert outcome(start("run")) == ("ran run\n", 3)
    assert outcome(start("backup")) == ("ran backup\n", 3)
    second = start("run")
    assert "Waiting 1" in second.stdout.readline()
    second.terminate()
    assert outcome(second) == ("", 0)
    os.utime(tmp_path / "last-start", (time.time() - 119,) * 2)
    assert outcome(start("run"))[0].endswith("ran run\n")
