"""An imitation of Hugging Face's file server on loopback.

hub.files["owner/repo/model.gguf"] = b"..."
hub.most_bytes = 1000       # each download then drops after that many, or hangs if `hub.hangs` is set
hub.status = 503            # for every request from now on
"""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.revisions = set()  # that were asked for
        self.downloads = []  # the file and first byte of each
        self.status = None
        self.status_after_drop = None
        self.status_of_missing = 404
        self.most_bytes = None
        self.hangs = False
        self.heeds_ranges = True
        self.closing = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        repository, _, rest = self.path[1:].partition("/resolve/")
        revision, _, name = rest.partition("/")
        hub.revisions.add(revision)
        content = hub.files.get(f"{repository}/{name}")
        if hub.status or content is None:
            return self.send_error(hub.status or hub.status_of_missing)
        start = int(self.headers.get("Range", "").removeprefix("bytes=").rstrip("-") or 0) if hub.heeds_ranges else 0
        if start >= len(content):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", revision)
        self.send_header("Content-Length", len(content) - start)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.end_headers()
        if self.command == "GET":
            hub.downloads.append((name, start))
            self.wfile.write(content[start:][: hub.most_bytes])
            hub.status = hub.status_after_drop
            if hub.hangs:
                hub.closing.wait()
        return None

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Serves this process, whose models folder is then empty, and those that it starts."""
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr("bot.llm.weights.user_cache_path", lambda *_, **__: tmp_path / "chimein")
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield hub
        hub.closing.set()
        hub.shutdown()
