async def test_two_personas_share_a_room_without_doubling_or_prompting_each_other(scene):
    juno, otto, general = scene.juno, scene.add_persona("otto"), scene.general
    lively = scene.server.add_channel("lively")
    scene.configure(default_mode="active")
    for answer in ("you should ask juno about that", "what do juno and otto think?", "my lips are sealed", "fine!"):
        scene.model.answer(answer, times=1)
    process = await scene.deployment.start()

    await scene.ask(general, otto)
    scene.talk(lively)
    await process.logged("chose to join in")
    dm = scene.ben.dm(juno)
    scene.ben.say(dm, "just between us?")
    await dm.next_from(juno)
    await scene.ask(general, juno, scene.cy)

    assert await process.stop() == 0
    assert [message.author for message in general.messages if message.author.bot] == [otto, juno]
    assert len(lively.sent_by(juno) + lively.sent_by(otto)) == 1
    assert len(scene.model.requests) == 4
    assert sum("just between us" in prompt for prompt in scene.model.prompts) == 1
