"""Finds the config, mood and persona files."""

from pathlib import Path

from bot.base.errors import UserError

CONFIG_NAME = "config.yaml"
SUFFIXES = (".yaml", ".yml")


def packaged_folder() -> Path:
    """The folder of the shipped defaults: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "_defaults" if (package / "_defaults").is_dir() else package.parent


def find_config(folder: Path) -> Path | None:
    found = [path for suffix in SUFFIXES if (path := (folder / CONFIG_NAME).with_suffix(suffix)).exists()]
    if len(found) > 1:
        raise UserError(f"both {found[0]} and {found[1]} exist; remove one, or choose with --config")
    return found[0] if found else None


def named_files(folder: Path) -> dict[str, Path]:
    """A folder's YAML files by their name in lower case. Editors' hidden working files are left out."""
    try:
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise UserError(f"cannot read {folder}: {error.strerror}. Check its permissions.") from None
    found: dict[str, Path] = {}
    for path in paths:
        if path.suffix.lower() not in SUFFIXES or path.name.startswith((".", "~")):
            continue
        name = path.stem.strip().lower()
        if name in found:
            raise UserError(f"{found[name]} and {path} both define '{name}'; remove or rename one")
        found[name] = path
    return found
