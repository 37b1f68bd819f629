"""Finds the built-in model's file, fetching it on first use. A cached model needs no network."""

import logging
import re
import shutil
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.config.settings import BUILTIN_REVISIONS, DEFAULT_MODEL, LlmSettings
from bot.llm.errors import ModelError

_SOURCE_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
_HUB_FILE = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/((?:\w[\w.-]*/)*\w[\w.+-]*\.gguf)")


def models_folder() -> Path:
    return user_cache_path("chimein", appauthor=False) / "models"


def find_weights(settings: LlmSettings) -> Path:
    """The GGUF file that `settings` ask for. It blocks, for minutes if there is a download."""
    try:
        return _chosen_gguf(settings.gguf) if settings.gguf else _starter(settings.model or DEFAULT_MODEL)
    except OSError as error:
        raise ModelError(
            f"The model could not be read or saved at {error.filename or models_folder()} ({error.strerror}). "
            "Check the permissions and the free space there."
        ) from None


def _starter(name: str) -> Path:
    repository = next((known for known in BUILTIN_REVISIONS if known.lower() == name.strip().lower()), None)
    if repository is None:
        raise ModelError(
            f"llm.model is '{name}', but llm.base_url does not say which endpoint serves it. "
            f"Add llm.base_url, or name a built-in model: {' or '.join(BUILTIN_REVISIONS)}."
        )
    revision = BUILTIN_REVISIONS[repository]
    path = models_folder() / f"{repository.partition('/')[2]}-{revision[:8]}-Q8_0.gguf"
    if path.exists():
        return path
    from bot.llm.convert import convert

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():  # another process may have built it while this one waited
            work = path.with_suffix(".download")
            _download(repository, _SOURCE_FILES, revision, work)
            print("Preparing the model...", file=sys.stderr)
            convert(work, work / path.name)
            (work / path.name).replace(path)
            shutil.rmtree(work, ignore_errors=True)
    return path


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
            _download(repository, (filename,), None, models_folder() / repository)
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise ModelError(f"llm.gguf: {path} is not a GGUF model. Download the model's .gguf file itself.")
    return path


def _download(repository: str, filenames: tuple[str, ...], revision: str | None, folder: Path) -> None:
    from huggingface_hub import errors, hf_hub_download

    folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it would report each retry, and advertise tokens
    print(f"Fetching {repository} into {models_folder()}. This happens once.", file=sys.stderr)
    for filename in filenames:
        try:
            hf_hub_download(repository, filename, revision=revision, local_dir=folder)
        except (errors.RepositoryNotFoundError, errors.RemoteEntryNotFoundError):
            raise ModelError(
                f"Hugging Face has no public file {repository}/{filename}. Check the name in llm.gguf; "
                "for a gated model, set HF_TOKEN."
            ) from None
        except Exception as error:  # the hub client lets the errors of several transports through
            if isinstance(error, OSError) and error.filename:
                raise
            raise ModelError(
                f"{repository} could not be downloaded from Hugging Face ({type(error).__name__}). Check the "
                "connection and the free disk space and start again, or set llm.base_url to use an endpoint."
            ) from None
