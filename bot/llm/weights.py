"""Finds model files, and downloads them from Hugging Face on first use. A cached model needs no network."""

import hashlib
import logging
import re
import shutil
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.config.settings import BUILTIN_REVISIONS, DEFAULT_MODEL, ModelSettings
from bot.llm.errors import ModelError

_NOT_THERE = (401, 403, 404, 410)  # the hub answers 401 for an unknown repository, and a mirror may answer 403

GB = 10**9
_DESCRIPTIONS = ("config.json", "tokenizer_config.json", "tokenizer.json")
_MEMORY_LIMIT = Path("/sys/fs/cgroup/memory.max")  # a container's, which the system's own figures leave out
_HUB_FILE = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/((?:\w[\w.-]*/)*\w[\w.+-]*\.gguf)")


class NotOnHubError(ModelError):
    """The hub lacks the file, or serves another in its place, so trying again would not help."""


@dataclass(frozen=True, slots=True)
class HubFile:
    """A file in a Hugging Face repository. A download is checked against `sha256` and `size`, if given."""

    repository: str
    name: str
    revision: str | None = None
    sha256: str | None = None
    size: int | None = None


def download(files: Sequence[HubFile], folder: Path, gb: float = 0) -> None:
    """Downloads the files, all of one repository, that `folder` lacks. `gb` is only for the printed notice."""
    from huggingface_hub.errors import HfHubHTTPError

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it would report each retry, and advertise tokens
    size = f" ({gb:g} GB)" if gb else ""
    print(f"Fetching {files[0].repository}{size} into {folder}. This happens once.", file=sys.stderr)
    for file in files:
        target = folder / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(f"{target}.lock"):
                if not target.exists():
                    _download_file(file, target)
        except Exception as error:  # the hub client lets the errors of several transports through
            if isinstance(error, NotOnHubError) or (isinstance(error, OSError) and error.filename):
                raise
            if isinstance(error, HfHubHTTPError) and error.response.status_code in _NOT_THERE:
                raise NotOnHubError(
                    f"{file.repository}/{file.name} could not be downloaded: Hugging Face has no such public file. "
                    "If you named it in llm.gguf, check the name; for a gated model, set HF_TOKEN."
                ) from None
            raise ModelError(
                f"{file.repository} could not be downloaded from Hugging Face ({type(error).__name__}). Check the "
                "connection and the free disk space, and start again: it goes on where it stopped. Or set "
                "llm.base_url to use an endpoint."
            ) from None


def _download_file(file: HubFile, target: Path) -> None:
    # hf_hub_download would throw away what a failed or killed process had fetched.
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    wrong_file = NotOnHubError(
        f"What Hugging Face sent is not {file.repository}/{file.name}. Check any proxy or mirror, and start again."
    )
    url = hf_hub_url(file.repository, file.name, revision=file.revision)
    offered = get_hf_file_metadata(url)
    if file.size and offered.size and file.size != offered.size:
        raise wrong_file
    version = zlib.crc32(str(offered.etag).encode())  # so that two versions of a file are never joined
    part = target.with_name(f"{target.name}.{version:08x}.part")
    with part.open("ab") as output:
        http_get(
            url,
            output,
            resume_size=output.tell(),
            headers=build_hf_headers(),
            expected_size=offered.size,
            displayed_filename=file.name,
        )
    with part.open("rb") as written:
        is_wrong = file.sha256 and file.sha256 != hashlib.file_digest(written, "sha256").hexdigest()
    if is_wrong:
        part.unlink()
        raise wrong_file
    part.replace(target)
    for outdated in target.parent.glob(f"{target.name}.*.part"):
        outdated.unlink()


@dataclass(frozen=True, slots=True)
class Conversion:
    """How a built-in model's file is made, and what that takes, in GB."""

    quantisation: str
    download_gb: float
    file_gb: float
    memory_gb: float  # to run it
    sources: tuple[str, ...] = ("model.safetensors",)
    ready: HubFile | None = None  # a GGUF file that saves the conversion


BUILDS = {
    DEFAULT_MODEL: Conversion(
        "Q4_0",
        download_gb=6.2,
        file_gb=1.9,
        memory_gb=2.8,
        sources=("chat_template.jinja", "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
        ready=HubFile(
            "ggml-org/SmolLM3-3B-GGUF",
            "SmolLM3-Q4_K_M.gguf",
            revision="4965cb60b150737b68a0408c36aeefb65078f894",
            sha256="8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e",
            size=1_915_305_312,
        ),
    ),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": Conversion("Q4_0", download_gb=3.4, file_gb=1.0, memory_gb=2.0),
    "HuggingFaceTB/SmolLM2-360M-Instruct": Conversion("Q8_0", download_gb=0.7, file_gb=0.4, memory_gb=0.6),
    "HuggingFaceTB/SmolLM2-135M-Instruct": Conversion("Q8_0", download_gb=0.3, file_gb=0.2, memory_gb=0.3),
}


def models_folder() -> Path:
    return user_cache_path("chimein", appauthor=False) / "models"


def find_weights(settings: ModelSettings) -> Path:
    """The GGUF file that `settings` ask for. It blocks, for minutes if there is a download."""
    try:
        return _chosen_gguf(settings.gguf) if settings.gguf else _builtin(builtin_name(settings))
    except OSError as error:
        raise ModelError(
            f"The model could not be read or saved at {error.filename or models_folder()} ({error.strerror}). "
            "Check the permissions and the free space there."
        ) from None


def builtin_name(settings: ModelSettings) -> str:
    name = settings.model or DEFAULT_MODEL
    repository = next((known for known in BUILDS if known.lower() == name.strip().lower()), None)
    if repository is None:
        raise ModelError(
            f"llm.model is '{name}', but llm.base_url does not say which endpoint serves it. "
            f"Add llm.base_url, or name a built-in model: {' or '.join(BUILDS)}."
        )
    return repository


def _builtin(repository: str) -> Path:
    build, revision = BUILDS[repository], BUILTIN_REVISIONS[repository]
    _require(repository, build.memory_gb, _free_memory(), "free memory")
    path = models_folder() / f"{repository.partition('/')[2]}-{revision[:8]}-{build.quantisation}.gguf"
    places = [path, models_folder() / build.ready.name] if build.ready else [path]
    if not any(map(Path.exists, places)):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not any(map(Path.exists, places)):  # another process may have fetched it while this one waited
                _fetch(repository, path)
    return next(filter(Path.exists, places))


def _fetch(repository: str, path: Path) -> None:
    """Downloads the prebuilt GGUF file if there is one, or else converts the published weights into `path`."""
    from bot.llm.convert import convert

    build, work = BUILDS[repository], path.with_suffix(".download")
    if build.ready:
        _require(repository, build.file_gb, _free_disk(work), f"free disk space in {path.parent}")
        try:
            download([build.ready], work, build.file_gb)
        except NotOnHubError:
            print("That file cannot be had, so the model is built from its published weights.", file=sys.stderr)
        else:
            (work / build.ready.name).replace(path.with_name(build.ready.name))
            shutil.rmtree(work, ignore_errors=True)
            return
    _require(repository, build.download_gb + build.file_gb, _free_disk(work), f"free disk space in {path.parent}")
    sources = [HubFile(repository, name, BUILTIN_REVISIONS[repository]) for name in (*_DESCRIPTIONS, *build.sources)]
    download(sources, work, build.download_gb)
    print(f"Preparing the model, of which {build.file_gb:g} GB stay on disk...", file=sys.stderr)
    try:
        convert(work, work / path.name, build.quantisation)
        (work / path.name).replace(path)
    except ValueError:
        raise ModelError(f"The download of {repository} was damaged. Start again to fetch it afresh.") from None
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _require(repository: str, needed_gb: float, free_bytes: int, what: str) -> None:
    if free_bytes >= needed_gb * GB:
        return
    smaller = [
        f"{name} ({build.memory_gb:g} GB of memory, {build.download_gb + build.file_gb:.1f} GB of disk to set up)"
        for name, build in BUILDS.items()
        if build.file_gb < BUILDS[repository].file_gb
    ]
    weaker = f", or set llm.model to a smaller model, which writes much worse: {' or '.join(smaller)}"
    raise ModelError(
        f"{repository} needs {needed_gb:.1f} GB of {what}, and there are {free_bytes / GB:.1f} GB. "
        f"Make room, or set llm.base_url to use an endpoint{weaker if smaller else ''}."
    )


def _free_memory() -> int:
    import psutil

    free = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):  # no container, or no limit
        return min(free, int(_MEMORY_LIMIT.read_text()))
    return free


def _free_disk(work: Path) -> int:
    """Free disk space in bytes, counting the partial downloads in `work`, which are not fetched again."""
    return shutil.disk_usage(work.parent).free + sum(file.stat().st_size for file in work.glob("*"))


def _chosen_gguf(choice: str) -> Path:
    path = Path(choice).expanduser()
    if not path.is_file():
        hub_file = _HUB_FILE.fullmatch(choice)
        if not hub_file:
            raise ModelError(
                f"llm.gguf: there is no file {path}. Give the path of a .gguf file, "
                "or one on Hugging Face as owner/repository/file.gguf."
            )
        repository, filename = hub_file.groups()
        path = models_folder() / repository / filename
        if not path.exists():
            download([HubFile(repository, filename)], models_folder() / repository)
            if not _is_gguf(path):
                path.unlink()
                raise ModelError(f"llm.gguf: what Hugging Face sent for {choice} is not a GGUF model. Start again.")
    if not _is_gguf(path):
        raise ModelError(f"llm.gguf: {path} is not a GGUF model. Download the model's .gguf file itself.")
    return path


def _is_gguf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"GGUF"
