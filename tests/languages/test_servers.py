"""Which language each thing that is sent comes in."""

import pytest

from tests.languages.walk import LIMITS, WORDS, english_in, speak, texts_sent, walk
from tests.support.waiting import until


@pytest.mark.slow
@pytest.mark.parametrize("language", WORDS)
async def test_through_the_real_process_nobody_meets_english_and_all_fits(scene, language):
    speak(scene, language)
    scene.model.answer(WORDS[language].talk[0])
    process = await scene.deployment.start()
    await walk(scene, language)
    sent = list(texts_sent(scene))
    assert english_in([text for _, text in sent], language) == set()
    assert [text for field, text in sent if len(text) > LIMITS[field]] == []
    assert await process.stop() == 0
    assert "Traceback" not in process.output


async def test_the_search_for_english_finds_it(scene):
    await scene.run()
    await scene.ana.slash(scene.juno, scene.general, "setup")
    assert {"More settings", "No permission is missing."} <= english_in([t for _, t in texts_sent(scene)], "de")


async def test_commands_are_localised_and_keep_their_english_names(scene):
    await scene.run()
    setup, channel = scene.juno.commands["setup"], scene.juno.commands["channel"]
    assert set(setup["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "ja", "pt-BR", "ru"}
    assert channel["options"][0]["choices"][0]["name_localizations"]["de"].startswith("active: ")
    assert scene.juno.commands["Correct this"]["name_localizations"]["ja"] == "訂正"


async def test_a_private_answer_follows_the_member_and_an_unknown_language_is_english(scene):
    scene.configure(language="fr")
    scene.ana.user.locale, scene.ben.user.locale = "de", "ko"
    await scene.run()
    assert "Erinnerungen" in (await scene.ana.slash(scene.juno, scene.general, "remind list")).text
    assert "no reminders" in (await scene.ben.slash(scene.juno, scene.general, "remind list")).text


async def test_a_server_that_is_set_up_stays_english_until_the_admin_chooses(scene):
    scene.configure(servers={scene.server.id: {"channels": {scene.lobby.id: {"mode": "active"}}}})
    scene.ana.user.locale = "de"
    await scene.run()
    panel = await scene.ana.slash(scene.juno, scene.general, "setup")
    assert "I'll remind you" in (await scene.ask(text="remind me in 2 hours to stretch")).content
    await panel.click("Deutsch")
    assert "Ich " in (await scene.ask(text="remind me in 3 hours to stretch")).content


async def test_a_channel_can_have_its_own_language(scene):
    scene.configure(servers={scene.server.id: {"channels": {scene.general.id: {"language": "Japanese"}}}})
    await scene.run()
    assert not (await scene.ask(text="remind me in 2 hours to stretch")).content.isascii()
    assert (await scene.ask(scene.server.add_channel("other"), text="remind me in 3 hours to sit")).content.isascii()


async def test_a_reminder_comes_in_the_language_that_it_was_asked_for_in(scene):
    await scene.run()
    await scene.ask(text="erinnere mich in 2 Sekunden an den Kuchen")
    sent = await until(lambda: [each for each in scene.general.sent_by(scene.juno) if "⏰" in each.content])
    assert "Erinnerung" in sent[0].content


async def test_a_time_that_cannot_be_read_leads_to_a_form(scene):
    scene.configure(language="de", llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    scene.ben.user.locale = "de"
    await scene.run()
    offer = await scene.ask(member=scene.ben, text="erinnere mich zwei Tage vor Ostern an die Eier")
    form = await scene.ben.press(offer, offer.fields["components"][0]["components"][0]["label"])
    assert (await scene.shared.runner.services.reminders.about(scene.ben.id)).reminders == []
    when, what = (row["label"] for row in form.modal["components"])
    await form.submit({when: "morgen um 9", what: "Eier"})
    [held] = (await scene.shared.runner.services.reminders.about(scene.ben.id)).reminders
    assert (held.text, held.minute, held.language) == ("Eier", 9 * 60, "de")


async def test_durations_and_waking_hours_are_read_in_the_members_language(scene):
    scene.ana.user.locale = "de"
    await scene.run()
    snoozed = await scene.ana.slash(scene.juno, scene.general, "snooze", duration="zwei Stunden")
    end = int(snoozed.text.partition("<t:")[2].partition(":")[0])
    assert end == pytest.approx(scene.shared.runner.clock.now() + 7200, abs=60)
    form = await (await scene.ana.slash(scene.juno, scene.general, "setup")).click("Zeitzone")
    zone, hours = (row["label"] for row in form.modal["components"])
    await form.submit({zone: "Wien", hours: "8 bis 22 Uhr"})
    state = scene.shared.runner.engine.server_view(scene.server.id)
    assert (state.timezone.key, str(state.waking_hours)) == ("Europe/Vienna", "08:00-22:00")
