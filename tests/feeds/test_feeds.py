import asyncio
import subprocess
import sys

import pytest
from aiohttp import web

from benchmarks.feed_fit import load_parts, score
from bot.base.clock import Clock
from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.base.errors import UserError
from bot.config.reader import parse_yaml
from bot.config.settings import Settings, overlay
from bot.doctor.connections import check_feeds
from bot.feeds import feeds as following
from bot.feeds import source
from bot.feeds import source as host
from bot.feeds.feeds import FeedItem, Feeds, best_item
from bot.feeds.source import FeedSource
from bot.llm.encoder import Encoder
from tests.support.encoder import loaded_encoder
from tests.support.feed_server import FeedServer, rss, story
from tests.support.waiting import until

TALK = ("my sourdough starter barely bubbles", "try rye flour and keep it warm", "the bread came out flat")
BREAD = "Which flour makes a sourdough starter bubble"
LINK = "https://example.org/bread"


class Reader:
    """Without the embedding model, so that items fit by their words."""

    def __init__(self, encoder):
        self.clock, self.settings = Clock(), Settings()
        self.feeds = Feeds(encoder, self.clock)
        self.polls = 0

    async def follow(self, *addresses):
        self.settings = Settings(feeds=addresses)
        await self.skip(0, len(addresses))

    async def skip(self, seconds, polls=1):
        expected = self.polls + polls
        self.clock.skip_to(self.clock.now() + seconds)
        await until(lambda: self.polls >= expected, "a poll")

    async def best(self, *shared):
        return await self.feeds.best(self.settings.feeds, TALK, shared)


@pytest.fixture
async def reader(monkeypatch):
    async def counted(source, now, poll=FeedSource.poll):
        error = await poll(source, now)
        reader.polls += 1
        return error

    encoder = Encoder()
    await encoder.embed([])
    reader = Reader(encoder)
    monkeypatch.setattr(following, "TICK_S", 0.01)
    monkeypatch.setattr(host, "SPACING_S", 0.001)
    monkeypatch.setattr(FeedSource, "poll", counted)
    task = asyncio.create_task(reader.feeds.follow(lambda: reader.settings))
    yield reader
    assert not task.done()
    task.cancel()
    await asyncio.wait([task])


async def test_the_fitting_item_is_offered_until_it_is_shared_in_any_guise(site, reader):
    first = site.publish("/a", story("Rail strike", f"{LINK}2"), story(BREAD, LINK, guid="1"))
    second = site.publish("/b", story(BREAD, "https://example.net/mirror", age_s=600))
    await reader.follow(first, second)
    item = await reader.best()
    assert (item.title, item.link) == (BREAD, LINK)
    assert await reader.best(item.key) is None
    site.publish("/a", story(f"{BREAD} (updated)", f"{LINK}/?utm_source=rss", guid="2"))
    site.publish("/b")
    await reader.skip(HOUR_S, polls=2)
    assert await reader.best(item.key) is None
    assert (await reader.best()).key == item.key


async def test_a_room_is_offered_only_its_own_feeds(site, reader):
    bread, other = site.publish("/a", story(BREAD, LINK)), site.publish("/b")
    reader.settings = Settings(servers={1: {"feeds": [other], "channels": {2: {"feeds": [bread]}}}})
    await reader.skip(0, polls=2)
    assert await reader.feeds.best([other, f"{site.url}/unknown"], TALK, ()) is None
    assert await reader.feeds.best([bread], (), ()) is None
    assert await reader.feeds.best([other, bread], TALK, ())


async def test_an_item_is_fresh_for_two_days_also_while_its_feed_is_unchanged(site, reader):
    await reader.follow(site.publish("/a", story(BREAD, LINK, age_s=DAY_S)))
    await reader.skip(DAY_S - HOUR_S)
    assert "If-None-Match" in site.requests[-1].headers
    assert await reader.best()
    await reader.skip(2 * HOUR_S)
    assert await reader.best() is None


@pytest.mark.parametrize("age_s", [None, -300 * DAY_S])
async def test_an_item_without_a_usable_date_counts_from_first_sight_unless_it_is_backlog(site, reader, age_s):
    old, new = story(BREAD, LINK, age_s=age_s), story(f"{BREAD}, part 2", f"{LINK}2", age_s=age_s)
    await reader.follow(site.publish("/a", old))
    assert await reader.best() is None
    for stories, wait_s in (((), HOUR_S), ((old, new), HOUR_S), ((new, old), DAY_S)):
        site.publish("/a", *stories)
        await reader.skip(wait_s)
    assert (await reader.best()).link == f"{LINK}2"
    await reader.skip(DAY_S + HOUR_S)
    assert await reader.best() is None


async def test_a_reload_adds_and_removes_feeds_and_leaves_the_others_be(site, reader):
    kept, dropped, added = site.publish("/a"), site.publish("/b", story(BREAD, LINK)), site.publish("/c")
    await reader.follow(kept, dropped)
    reader.settings = Settings(feeds=(added, kept))
    await reader.skip(20 * MINUTE_S)
    assert await reader.feeds.best([dropped], TALK, ()) is None
    await reader.skip(14 * MINUTE_S)
    assert [site.hits(path) for path in ("/a", "/b", "/c")] == [2, 1, 1]


async def test_bad_feeds_are_logged_once_without_their_secrets_and_hold_up_no_other(site, reader, caplog):
    async with FeedServer() as closed:
        pass
    async with FeedServer() as stuck:
        stuck.handlers["/hangs"] = lambda _: asyncio.Event().wait()
        bad = (site.serve("/hush", status=404), site.serve("/page", b"<html></html>"), closed.url, f"{stuck.url}/hangs")
        good = site.publish("/a", story(BREAD, LINK))
        reader.settings = Settings(feeds=(*(f"{each}?key=hush" for each in bad), good))
        await reader.skip(0, polls=4)
        await reader.skip(HOUR_S, polls=4)
        reader.settings = Settings(feeds=(good,))
    assert await reader.best()
    logged = sorted(record.getMessage() for record in caplog.records if record.name.startswith("bot."))
    for position, (line, cause) in enumerate(zip(logged, ("HTTP 404", "not an RSS", "ConnectError"), strict=True), 1):
        assert line.startswith(f"Feed {position} (127.0.0.1) is failing")
        assert cause in line
        assert "hush" not in line


async def test_backoff_doubles_to_a_day_honours_retry_after_and_ends_with_success(site):
    source, waits = FeedSource(site.serve("/a", status=500)), []
    for _ in range(8):
        await source.poll(0)
        waits.append(source.due_at / HOUR_S)
    assert waits == [0.5, 1, 2, 4, 8, 16, 24, 24]
    site.publish("/a")
    await source.poll(0)
    assert source.due_at == pytest.approx(30 * MINUTE_S, rel=0.11)
    for asked, wait_s in (("7200", 7200), ("9" * 400, 7 * DAY_S)):
        site.serve("/a", status=429, headers={"Retry-After": asked})
        await source.poll(0)
        assert source.due_at == wait_s


async def pass_time(reader, seconds, step_s=10):
    """Winds the clock on in steps, each of which gives the feeds a turn."""
    for _ in range(int(seconds / step_s)):
        reader.clock.skip_to(reader.clock.now() + step_s)
        await asyncio.sleep(following.TICK_S)
        await until(lambda: all(task.get_name() != "poll a feed" for task in asyncio.all_tasks()), "polls to end")


def six_rationed_feeds(site, clock):
    """Like Reddit, it answers one request a minute, and refuses others without saying for how long."""
    answered, refused = [], []

    async def handle(request):
        if answered and clock.now() - answered[-1][0] < MINUTE_S:
            refused.append(request.path)
            return web.Response(status=429)
        answered.append((clock.now(), request.path))
        return web.Response(body=rss(story(BREAD, LINK)))

    site.handlers |= {f"/r/{number}": handle for number in range(6)}
    return Settings(feeds=[site.url + path for path in site.handlers]), answered, refused


@pytest.mark.parametrize(("known", "refusals"), [(True, 0), (False, 1)])
async def test_six_feeds_of_a_host_that_allows_a_request_a_minute_all_load(site, reader, monkeypatch, known, refusals):
    monkeypatch.setattr(host, "SLOW_HOSTS", (source.host_name(site.url),) if known else ())
    reader.settings, answered, refused = six_rationed_feeds(site, reader.clock)
    await pass_time(reader, 10 * MINUTE_S)
    assert (len({path for _, path in answered}), len(answered), len(refused)) == (6, 6, refusals)


def test_reddit_is_one_slow_host_under_all_its_names_and_waits_vary():
    (name,) = {source.host_name(f"https://{start}reddit.com/r/a/.rss") for start in ("", "www.", "old.", "me:pw@WWW.")}
    reddit, waits = source.Host(name), set()
    for _ in range(20):
        reddit.note_request(0, None)
        waits.add(reddit.free_at)
    assert len(waits) > 1
    assert MINUTE_S < min(waits) < max(waits) < 80


@pytest.mark.parametrize("status", [429, 503])
async def test_retry_after_holds_for_the_whole_host_and_no_other(site, reader, status):
    async with FeedServer() as other:
        refusing = site.serve("/a", status=status, headers={"Retry-After": "7200"})
        reader.settings = Settings(feeds=(refusing, site.publish("/b"), other.publish("/c")))
        await reader.skip(0, polls=2)
        await pass_time(reader, 110 * MINUTE_S, step_s=55 * MINUTE_S)
        assert (site.hits("/a"), site.hits("/b")) == (1, 0)
        assert other.hits("/c") > 1
        await pass_time(reader, 20 * MINUTE_S, step_s=5 * MINUTE_S)
    assert site.hits("/b") == 1


async def test_a_feed_that_is_always_refused_does_not_starve_its_neighbour(site, reader):
    reader.settings = Settings(feeds=(site.serve("/a", status=429), site.publish("/b", story(BREAD, LINK))))
    await pass_time(reader, 3 * MINUTE_S)
    assert await reader.best()


async def test_feeds_are_still_fetched_after_the_clock_is_set_back(site, reader, monkeypatch):
    await reader.follow(site.publish("/a"))
    await pass_time(reader, 30)
    monkeypatch.setattr(reader.clock, "now", lambda now=reader.clock.now: now() - 365 * DAY_S)
    await pass_time(reader, 2 * HOUR_S, step_s=HOUR_S / 2)
    assert site.hits("/a") > 1


def episode(number, link=LINK):
    title, audio = f"{BREAD}, part {number}", f"https://example.org/{number}.mp3"
    return story(title, link, guid=f"ep-{number}", audio=audio, age_s=600 - number)


@pytest.mark.parametrize("link", [None, LINK])
async def test_each_episode_without_a_page_is_shared_once(site, reader, link):
    await reader.follow(site.publish("/a", *(episode(number, link) for number in range(3))))
    shared = []
    while item := await reader.best(*shared):
        shared.append(item.key)
    assert len(shared) == 3


@pytest.mark.parametrize("at_first", [1, 3])
async def test_what_was_shared_under_a_common_links_key_stays_shared_and_later_episodes_are_new(site, reader, at_first):
    stored = "4fcd757dd0c7f887"  # of LINK, as release 0.1.0 stored it
    await reader.follow(site.publish("/a", *map(episode, range(at_first))))
    assert await reader.best(stored) is None
    for count in (at_first + 1, at_first + 2):
        site.publish("/a", *map(episode, range(count)))
        await reader.skip(HOUR_S)
    shared = [stored]
    links = set()
    for _ in range(2):
        item = await reader.best(*shared)
        links.add(item.link)
        shared.append(item.key)
    assert links == {f"https://example.org/{number}.mp3" for number in (at_first, at_first + 1)}
    assert await reader.best(*shared) is None


async def test_doctor_does_not_take_a_hosts_ration_for_broken_feeds(site, monkeypatch):
    monkeypatch.setattr(host, "SPACING_S", 0.001)
    settings, _, refused = six_rationed_feeds(site, Clock())
    findings = [str(finding) async for finding in check_feeds(settings)]
    assert [line.split()[0] for line in findings] == ["ok", *["warn"] * 5]
    assert all("not checked" in line for line in findings[1:])
    assert len(refused) == 1


def test_a_bot_without_feeds_never_loads_the_parser():
    code = "import sys, bot.feeds.feeds; sys.exit('feedparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


async def test_embeddings_find_most_fitting_items_and_no_unfitting_one_in_the_tuning_rooms():
    async with loaded_encoder() as encoder:
        total = await score(load_parts()["tuning"], encoder)
    assert total.misled == 0
    assert total.found > total.fitting / 2


@pytest.mark.parametrize(
    "talk",
    [
        ("mein Sauerteig geht kaum auf", "nimm Roggenmehl und stell ihn warm", "das Brot wurde ganz flach"),
        ("パン種が全然発酵しない", "ライ麦粉を使って暖かい場所に置いて", "パンが膨らまなかった"),
        ("закваска почти не поднимается", "возьми ржаную муку и держи в тепле", "хлеб получился плоским"),
    ],
)
async def test_an_item_fits_talk_in_another_language(talk):
    titles = (
        "Rail workers call a strike",
        "Neuer Trainer für den FC Köln",
        "円安が進む",
        "How to bake sourdough bread",
    )
    items = [FeedItem(title, title, "", "") for title in titles]
    async with loaded_encoder() as encoder:
        assert await best_item(items[:-1], talk, encoder) is None
        assert await best_item(items, talk, encoder) == items[-1]


def test_lists_of_feeds_add_up():
    text = "feeds: https://example.org/a?x=1,2\nservers: {1: {feeds: [https://example.org/b]}}"
    settings = parse_yaml(text, "config.yaml", Settings)
    assert overlay(settings, settings.servers[1]).feeds == ("https://example.org/a?x=1,2", "https://example.org/b")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("example.org/feed?key=hush", "not a web address"),
        ("file:///hush.xml", "not a web address"),
        ("https://example.org:hush/", "not a web address"),
        ("https://example.org/hush, https://example.org/b", "one address on each"),
        (str([f"https://example.org/hush{number}" for number in range(21)]), "20 is the most"),
    ],
)
def test_a_wrong_address_is_named_by_its_line_and_never_repeated(typed, cause):
    with pytest.raises(UserError, match=f"line 2: feeds: .*{cause}") as refusal:
        parse_yaml(f"\nfeeds: {typed}", "config.yaml", Settings)
    assert "hush" not in str(refusal.value)
