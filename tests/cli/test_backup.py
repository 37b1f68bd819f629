"""From a running bot on one machine to a running bot on another, through the real commands."""

import shutil

import pytest

from bot.store.keys import keys_folder
from tests.e2e.recall import kept_about
from tests.e2e.test_privacy import decrypted
from tests.support.scene import scene
from tests.support.waiting import until

pytestmark = pytest.mark.slow

__all__ = ["scene"]


async def command(scene, *arguments):
    process = await scene.deployment.launch(*arguments)
    return await process.exited(), process.output


@pytest.mark.parametrize("way", ["key file", "variable"])
async def test_memories_moods_and_reminders_move_to_a_new_machine(scene, tmp_path, monkeypatch, way):
    juno, general, ben = scene.juno, scene.general, scene.ben
    await scene.run()
    await ben.slash(juno, general, "remember", fact="I keep bees")
    await ben.slash(juno, general, "remind set", when="in 3h", text="check the hive")
    await scene.ana.slash(juno, general, "mood", name="shy")
    status, said = await command(scene, "backup")
    [backup], [key_file] = tmp_path.glob("chimein-*.db"), keys_folder().iterdir()
    key = key_file.read_text().strip()
    assert (status, str(key_file) in said, "not inside" in said, key in said) == (0, True, True, False)
    await scene.end()

    shutil.rmtree(tmp_path / "data")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "new home"))
    if way == "key file":
        status, said = await command(scene, "restore", backup.name)
        assert (status, str(keys_folder() / key_file.name) in said) == (2, True)
        keys_folder().mkdir(parents=True)
        shutil.copy(key_file, keys_folder())
    else:
        monkeypatch.setenv("CHIMEIN_DB_KEY", "0" * 64)
        status, said = await command(scene, "restore", backup.name)
        assert (status, "does not open" in said) == (2, True)
        monkeypatch.setenv("CHIMEIN_DB_KEY", key)
    assert not (tmp_path / "data").exists()
    assert (await command(scene, "restore", backup.name))[0] == 0

    scene.events.clear()
    await scene.run()
    assert ["I keep bees" in memory for memory in await kept_about(scene, ben)] == [True]
    assert "check the hive" in (await ben.slash(juno, general, "remind list")).text
    assert "shy" in (await scene.ana.slash(juno, general, "mood")).text.splitlines()[0]


async def test_corrections_reception_and_docs_are_restored_and_go_with_the_server(scene):
    mo = scene.server.add_member("mo", roles=[scene.server.add_role("mods", manage_messages=True)])
    process = await scene.deployment.start()
    answer = await scene.ask()
    await until(lambda: "chose to answer" in process.output)
    await (await mo.use_menu(scene.juno, answer, "Correct this")).submit({"What is right?": "We meet at zanzibar."})
    docs = scene.discord.upload("faq.md", b"# Parking\nBehind the quokka.")
    await scene.ana.slash(scene.juno, scene.general, "lore import", file=docs)
    assert (await command(scene, "backup", "kept.db"))[0] == 0
    stored = decrypted(scene)
    assert all(words in stored for words in ("zanzibar", "quokka", str(answer.id)))

    scene.server.kick(scene.juno)
    await until(lambda: not any(words in decrypted(scene) for words in ("zanzibar", "quokka", str(answer.id))))
    await process.stop()
    assert (await command(scene, "restore", "kept.db"))[0] == 0
    scene.server.invite(scene.juno)
    await scene.deployment.start()
    shown = await mo.slash(scene.juno, scene.general, "review")
    assert "Corrected." in shown.text
    assert [each["label"] for each in shown.component("corrections")["options"]] == ["We meet at zanzibar."]
    assert "quokka" in (await scene.ana.slash(scene.juno, scene.general, "lore list")).text
