"""Downloads files from Hugging Face, resuming partial downloads."""

import hashlib
import logging
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from bot.llm.errors import ModelError

_NOT_THERE = (401, 403, 404, 410)  # the hub answers 401 for an unknown repository, and a mirror may answer 403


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
