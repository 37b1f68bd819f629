import pytest

from bot.base.errors import UserError
from bot.config.load import load_config
from bot.docs.library import DocsSource
from bot.docs.sections import DocsFile, read_sections
from tests.support.standin import StandIn

TABLE = "| plan | price |\n|---|---|\n| free | 0 |"
PAGE = f"Intro.\n\nGuide\n=====\n\n## The `price` *list*\n\n{TABLE}\n\n### Refunds\n\n    # code\n\nWithin 14 days.\n"


def read(text, link=""):
    return [(each.title, each.text, each.link) for each in read_sections([DocsFile("faq.md", text, link)])]


@pytest.mark.parametrize(
    "saved", [PAGE, "\ufeff" + PAGE, PAGE.replace("\n", "\r\n"), PAGE.replace("\n", "\r"), PAGE.replace("# ", "#\xa0")]
)
def test_sections_keep_their_headings_tables_and_links_however_the_file_is_saved(saved):
    assert read(saved.encode(), "https://a.example/faq.md") == [
        ("faq", "Intro.", "https://a.example/faq.md"),
        ("Guide › The price list", TABLE, "https://a.example/faq.md#the-price-list"),
        ("The price list › Refunds", "# code\n\nWithin 14 days.", "https://a.example/faq.md#refunds"),
    ]


def test_each_page_of_an_llms_file_has_its_own_link():
    text = b"# One\nSource: https://a.example/one\n\nFirst.\n## More\nSecond.\n# Two\nSource: https://a.example/two\n\nThird."
    links = [link.removeprefix("https://a.example/") for *_, link in read(text, "https://a.example/llms-full.txt")]
    assert links == ["one", "one#more", "two"]


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.yaml").write_text("data_dir: data")
    return load_config(tmp_path / "config.yaml")


async def test_a_folder_follows_changes_leaves_out_secrets_and_outlasts_a_bad_file(config, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (tmp_path / "secret.txt").write_text("hunter2")
    (folder / ".notes.md").write_text("hunter2")
    (folder / "linked.md").symlink_to(tmp_path / "secret.txt")
    source = DocsSource("docs")
    for text in ("First.", "Changed."):
        (folder / "a.md").write_text(text)
        await source.read(config)
        assert [each.text for each in source.sections] == [text]
    (folder / "b.md").write_bytes("Größe".encode("cp1252"))
    with pytest.raises(UserError, match=r"`b.md` is not UTF-8"):
        await source.read(config)
    assert [each.text for each in source.sections] == ["Changed."]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".env", "no hidden ones"),
        ("config.yaml", "only .md and .txt"),
        ("data/notes.txt", "the data folder"),
        ("missing.md", "cannot be read"),
    ],
)
async def test_a_private_or_missing_file_is_refused(config, tmp_path, name, cause):
    (tmp_path / "data").mkdir()
    for each in (".env", "data/notes.txt"):
        (tmp_path / each).write_text("hunter2")
    with pytest.raises(UserError, match=cause):
        await DocsSource(name).read(config)


async def test_an_address_is_fetched_its_key_is_no_link_and_a_dead_one_leaves_the_old_docs(config):
    async with StandIn() as host:
        source = DocsSource(host.upload("README.md", b"# Hi\nThere.")["url"] + "?key=hunter2")
        await source.read(config)
        host.uploads.clear()
        with pytest.raises(UserError, match="HTTP 404"):
            await source.read(config)
    assert [(each.text, each.link) for each in source.sections] == [("There.", "")]
