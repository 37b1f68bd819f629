from bot.config.settings import Mode


async def open_panel(scene):
    await scene.run()
    return await scene.ana.slash(scene.juno, scene.general, "setup")


def state(scene):
    return scene.shared.runner.engine.server_view(scene.server.id)


async def test_choosing_a_category_makes_its_public_channels_active_with_one_hello(scene):
    category = scene.server.add_category("Chat")
    staff = scene.server.add_channel("staff", category=category, private=True)
    games, films = (scene.server.add_channel(name, category=category) for name in ("games", "films"))
    panel = await open_panel(scene)
    assert panel.ephemeral
    assert "nowhere yet" in panel.text
    panel = await panel.select("channels or categories", category)
    assert f"Speaks up in: {games.mention}, {films.mention}\n" in panel.text
    assert f"not covered by their category: {staff.mention}" in panel.text
    assert [int(value["id"]) for value in panel.component("channels")["default_values"]] == [category.id]
    await games.next_from(scene.juno)
    assert not films.messages + staff.messages
    panel = await panel.select("channels or categories")
    assert "nowhere yet" in panel.text
    assert not state(scene).modes


async def test_unticking_a_channel_overrides_the_config(scene):
    scene.configure(servers={scene.server.id: {"channels": {scene.general.id: {"mode": "active"}}}})
    panel = await (await open_panel(scene)).select("channels or categories", scene.lobby)
    assert f"Speaks up in: {scene.lobby.mention}\n" in panel.text
    assert state(scene).modes == {scene.general.id: Mode.MENTIONS, scene.lobby.id: Mode.ACTIVE}


async def test_hours_talkativeness_and_alerts(scene):
    panel = await (await open_panel(scene)).select("talkative", "chatty")
    panel = await panel.select("alerts", scene.lobby)
    refused = await (await panel.click("time zone")).submit({"Time zone": "Berlni", "Waking hours": "8-23"})
    assert refused.ephemeral
    assert "did you mean Europe/Berlin" in refused.text
    panel = await (await panel.click("time zone")).submit({"Time zone": "berlin", "Waking hours": "10pm to 6am"})
    for line in ("Europe/Berlin", "22:00-06:00", "Talkativeness: Chatty", f"Alerts: {scene.lobby.mention}"):
        assert line in panel.text
    await panel.select("alerts")
    assert (str(state(scene).timezone), state(scene).alerts_channel) == ("Europe/Berlin", 0)


async def test_it_names_missing_permissions_for_each_persona(scene):
    otto = scene.add_persona("otto")
    scene.general.set_permissions(scene.juno, send_messages=False, add_reactions=False)
    scene.general.set_permissions(otto, view_channel=False)
    panel = await open_panel(scene)
    assert "No permission is missing" in panel.text
    panel = await panel.select("channels or categories", scene.general)
    assert f"Juno lacks Send Messages, Add Reactions in {scene.general.mention}" in panel.text
    assert f"Otto lacks View Channel in {scene.general.mention}" in panel.text


async def test_a_server_with_hundreds_of_channels_fits_the_panel(scene):
    channels = [scene.server.add_channel(f"room-{number}") for number in range(300)]
    scene.configure(servers={scene.server.id: {"channels": {each.id: {"mode": "active"} for each in channels}}})
    panel = await open_panel(scene)
    assert "and 292 more" in panel.text
    await panel.select("channels or categories", *channels[:24])
    assert list(state(scene).modes.values()).count(Mode.ACTIVE) == 299


async def test_a_bot_channel_answers_everything_and_moves_between_the_menus(scene):
    panel = await (await open_panel(scene)).select("channels or categories", scene.general)
    await scene.general.next_from(scene.juno)
    panel = await panel.select("bot channels", scene.general)
    assert f"Answers every message in: {scene.general.mention}\n" in panel.text
    assert not panel.component("channels or categories").get("default_values")
    assert "every message" in (await scene.general.next_from(scene.juno)).content
    scene.ben.say(scene.general, "tell me about owls")
    await scene.general.next_from(scene.juno)
    assert "tell me about owls" in str(scene.model.requests[-1])
    await panel.select("bot channels")
    assert not state(scene).modes


async def test_it_says_how_often_each_talkativeness_would_speak(scene):
    panel = await open_panel(scene)
    assert "In a channel with 200 messages a day:\n- **Quiet**: Speaks up about" in panel.text
    times = [int(option["description"].split()[3]) for option in panel.component("talkative")["options"]]
    assert times[0] < times[1] < times[2]
