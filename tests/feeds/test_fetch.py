import asyncio
import gzip
import time
from email.utils import formatdate

import pytest
from aiohttp import web

from bot.feeds import fetch as fetching
from bot.feeds.fetch import MOST_BYTES, MOST_REDIRECTS, FeedError, fetch, is_public
from tests.support.feed_server import FeedServer, rss, story

GZIP = {"Content-Encoding": "gzip"}


async def test_an_unchanged_feed_is_not_sent_again(site):
    address = site.publish("/feed", story("One", "https://example.org/1"))
    page = await fetch(address)
    assert await fetch(address, page.conditions) is None
    site.publish("/feed", story("Two", "https://example.org/2"))
    assert b"Two" in (await fetch(address, page.conditions)).body


async def test_last_modified_is_sent_back_also_through_a_redirect(site):
    date = formatdate(usegmt=True)
    address = site.redirect("/old", site.serve("/feed", rss(), headers={"Last-Modified": date}))
    await fetch(address, (await fetch(address)).conditions)
    assert (site.requests[-1].path, site.requests[-1].headers["If-Modified-Since"]) == ("/feed", date)


async def test_a_compressed_feed_is_unpacked(site):
    assert (await fetch(site.serve("/feed", gzip.compress(rss()), headers=GZIP))).body == rss()


@pytest.mark.parametrize("packed", [False, True])
async def test_a_feed_past_the_size_limit_is_refused(site, packed):
    body = b" " * (MOST_BYTES + 1)
    address = site.serve("/feed", gzip.compress(body), headers=GZIP) if packed else site.serve("/feed", body)
    with pytest.raises(FeedError, match="over 3,000,000 bytes"):
        await fetch(address)


async def test_a_feed_that_trickles_runs_out_of_time(site, monkeypatch):
    async def trickle(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(b" ")
            await asyncio.sleep(0.02)

    site.handlers["/feed"] = trickle
    monkeypatch.setattr(fetching, "TIMEOUT_S", 0.3)
    with pytest.raises(FeedError, match="took over"):
        await fetch(f"{site.url}/feed")


async def test_a_loop_of_redirects_ends(site):
    with pytest.raises(FeedError, match="redirects more than"):
        await fetch(site.redirect("/feed", "/feed"))
    assert site.hits("/feed") == MOST_REDIRECTS + 1


async def test_a_redirect_leads_only_to_the_web(site, tmp_path):
    (tmp_path / "feed.xml").write_bytes(rss())
    with pytest.raises(FeedError):
        await fetch(site.redirect("/feed", (tmp_path / "feed.xml").as_uri()))


@pytest.fixture
async def public_site(monkeypatch):
    """A second loopback server, which passes for a public one."""
    async with FeedServer() as server:
        monkeypatch.setattr(fetching, "is_public", lambda _: not server.requests)
        yield server


async def test_a_public_host_cannot_redirect_to_a_private_one(site, public_site, monkeypatch):
    async def reach(host):
        return [host == "127.0.0.1"]

    monkeypatch.setattr(fetching, "_reach", reach)
    monkeypatch.setattr(fetching, "is_public", lambda _: False)  # as behind a proxy, which is then every peer
    inside = site.publish("/feed").replace("127.0.0.1", "localhost")
    with pytest.raises(FeedError, match="private address"):
        await fetch(public_site.redirect("/feed", inside))
    assert not site.requests


async def test_nor_by_a_name_that_turns_private_between_two_requests(site, public_site):
    with pytest.raises(FeedError, match="private address"):
        await fetch(public_site.redirect("/feed", site.publish("/feed")))
    assert (len(public_site.requests), site.requests) == (1, [])


async def test_a_private_feed_may_redirect_within_its_network_but_its_password_stays_behind(site):
    async with FeedServer() as other:
        address = site.redirect("/feed", other.publish("/feed").replace("127.0.0.1", "localhost"))
        assert (await fetch(address.replace("//", "//ana:pass@"))).body == rss()
    assert "Authorization" in site.requests[0].headers
    assert "Authorization" not in other.requests[0].headers


def test_which_addresses_are_public():
    assert not any(map(is_public, ("127.0.0.1", "::1", "::ffff:127.0.0.1", "10.0.0.1", "fe80::1", "100.64.0.1")))
    assert all(map(is_public, ("93.184.216.34", "::ffff:93.184.216.34")))


@pytest.mark.parametrize(("header", "wait_s"), [("7200", 7200), (None, 7200), ("soon", 0), ("-5", 0)])
async def test_retry_after_is_seconds_or_a_date(site, header, wait_s):
    header = header or formatdate(time.time() + wait_s, usegmt=True)
    with pytest.raises(FeedError, match="HTTP 429") as refusal:
        await fetch(site.serve("/feed", status=429, headers={"Retry-After": header}))
    assert refusal.value.retry_after_s == pytest.approx(wait_s, abs=60)
