"""Checks on config.yaml that span several keys or files."""

import os.path
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bot.config.problems import SECRET_PASTED, Problem, quote, suggest
from bot.config.reader import Document
from bot.config.settings import BUILTIN_REVISIONS, McpServer, ModelSettings, Settings
from bot.config.values import VARIABLE_REFERENCE

_HUB_FILE = re.compile(r"\w[\w.-]*/\w[\w.-]*/.+\.gguf", re.IGNORECASE)
_SECRET_NAME = re.compile(r"(?:keys?|token|secret|pass(?:word)?|pwd|auth|authorization|cookie|_pat)$", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"[A-Za-z0-9]{24}|://[^/:@]*:[^/@]+@")  # a long unbroken run, or a password in an address
_OWN_PARAMETERS = {
    "model": "set llm.model instead",
    "messages": "the bot writes them",
    "stream": "the bot reads whole answers",
    "n": "the bot reads one answer",
    **dict.fromkeys(("max_tokens", "max_completion_tokens", "n_predict"), "it follows from llm.context_tokens"),
}


def check_personas(document: Document[Settings], presets: Collection[str], moods: Collection[str]) -> Iterator[Problem]:
    first_line: dict[tuple[str, str], int] = {}
    for index, entry in enumerate(document.value.personas):
        line = {key: document.line_of("personas", index, key) for key in ("preset", "mood", "token_env")}
        for key, name, known in (("preset", entry.preset, presets), ("mood", entry.mood, moods)):
            if name not in known:
                yield Problem(line[key], f"there is no {key} {quote(name)}; {suggest(name, known)}")
        if cause := _variable_problem("token_env", entry.token_env):
            yield Problem(line["token_env"], cause)
            continue
        for key, value in (("preset", entry.preset), ("token_env", entry.token_env)):
            if (key, value) in first_line:
                cause = f"{key} {quote(value)} is already used on line {first_line[key, value]}"
                yield Problem(line[key], f"{cause}; each persona needs a {key} of its own")
            first_line.setdefault((key, value), line[key])


def check_llm(document: Document[Settings], folder: Path) -> Iterator[Problem]:
    yield from _check_model(document, folder, document.value.llm, "llm")
    for index, llm in enumerate(document.value.llm.fallback):
        if llm.base_url and llm.model and not llm.gguf:
            yield from _check_model(document, folder, llm, "llm", "fallback", index)
        else:
            cause = "each entry of llm.fallback is an endpoint: it needs its own base_url and model, and takes no gguf"
            yield Problem(document.line_of("llm", "fallback", index), cause)


def _check_model(document: Document[Settings], folder: Path, llm: ModelSettings, *at: str | int) -> Iterator[Problem]:
    section = ".".join(map(str, at[:2]))
    causes: list[tuple[str, str | None]] = []
    if llm.api_key_env is not None:
        causes.append(("api_key_env", _variable_problem("api_key_env", llm.api_key_env)))
    if llm.base_url is not None:
        causes.append(("base_url", _url_problem(f"{section}.base_url", llm.base_url, "http://localhost:11434/v1")))
        if not llm.model:
            causes.append(("base_url", "llm.base_url needs llm.model as well; add the name of the endpoint's model"))
        if llm.gguf:
            causes.append(("gguf", "llm.gguf is for the built-in model and llm.base_url for an endpoint; keep one"))
    elif llm.model and llm.model.lower() not in map(str.lower, BUILTIN_REVISIONS):
        causes.append(("model", "llm.model needs llm.base_url as well; to change the built-in model, set llm.gguf"))
    elif llm.gguf and not local_gguf(llm.gguf, folder) and not _HUB_FILE.fullmatch(llm.gguf):
        causes.append(("gguf", f"there is no file {quote(llm.gguf)}; give a path, or owner/repo/file.gguf on the hub"))
    yield from (Problem(document.line_of(*at, key), cause) for key, cause in causes if cause)
    for name in llm.parameters.keys() & _OWN_PARAMETERS.keys():
        cause = f"{section}.parameters cannot set {name}; {_OWN_PARAMETERS[name]}"
        yield Problem(document.line_of(*at, "parameters", name), cause)


def check_mcp_servers(document: Document[Settings]) -> Iterator[Problem]:
    for name, server in document.value.mcp_servers.items():
        causes = _mcp_problems(server)
        yield from (Problem(document.line_of("mcp_servers", name, *at), cause) for *at, cause in causes if cause)


def _mcp_problems(server: McpServer) -> Iterator[tuple[str, ...]]:
    """Yields (*key path, message) for each check of an MCP server. The message is empty if the check passed."""
    is_program, is_address = (
        server.command or server.args or server.env,
        server.url or server.token_env or server.headers,
    )
    if bool(is_program) == bool(is_address) or not (server.command or server.url):
        yield ("an MCP server takes either a command, with args and env, or a url, with headers or token_env",)
    if server.token_env:
        yield "token_env", _variable_problem("token_env", server.token_env) or ""
    if server.url:
        cause = _url_problem("url", VARIABLE_REFERENCE.sub("", server.url), "http://localhost:8000/mcp") or ""
        yield "url", _to_dotenv("url", "MCP_KEY") if cause == SECRET_PASTED else cause
    for name, value in server.env.items():
        yield "env", name, _variable_problem("env", name) or _value_problem(name, value, name)
    for name, value in server.headers.items():
        yield "headers", name, _value_problem(name, value, "MCP_KEY")


def _value_problem(name: str, value: str, variable: str) -> str:
    written = VARIABLE_REFERENCE.sub(r"\g<default>", value)
    is_secret = _SECRET_NAME.search(name) and written == value and value
    return _to_dotenv(name, variable) if is_secret or "${" in written or _SECRET_VALUE.search(written) else ""


def _to_dotenv(name: str, variable: str) -> str:
    return f'secrets never go in YAML; in {name}, write "${{{variable}}}" for the secret, and put {variable}=… in .env'


def local_gguf(typed: str, folder: Path) -> Path | None:
    path = beside(folder, typed)
    return path if os.path.isfile(path) else None  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def beside(folder: Path, typed: str | Path) -> Path:
    """Resolves a path from the config: expands ~, and takes a relative path from `folder`."""
    return folder / os.path.expanduser(typed)  # noqa: PTH111 (Path.expanduser raises on an unknown ~name)


def _variable_problem(key: str, name: str) -> str | None:
    """An error message if `name` is not a valid environment variable name. Never quotes it: it may be the secret."""
    if any(not (run.isalpha() and run.isupper()) for run in re.findall(r"[A-Za-z0-9]{20,}", name)):
        return SECRET_PASTED
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        return f"{key} takes the bare name of a variable, like MY_SECRET; the secret itself goes in .env"
    return None


def _url_problem(key: str, url: str, example: str) -> str | None:
    malformed = f"{key} must start with http:// or https:// and name a host, like {example}"
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
            return malformed
    except ValueError:
        return malformed
    if parts.password or any(re.search("key|token", name, re.IGNORECASE) for name in parse_qs(parts.query)):
        return SECRET_PASTED
    return None
