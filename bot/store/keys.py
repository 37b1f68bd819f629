"""The database's key, and the file that holds it when CHIMEIN_DB_KEY is not set.

A key file is named after its database's salt, which SQLCipher keeps unencrypted in the first bytes of the file. So
the name follows the database wherever it is moved or restored, and no two databases share one.
"""

import hashlib
import logging
import os
import re
import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs

from bot.base.errors import UserError

log = logging.getLogger(__name__)

KEY_VARIABLE = "CHIMEIN_DB_KEY"
SALT_BYTES = 16
STRETCH_ROUNDS = 256_000  # SQLCipher 4's


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(repr=False)
    origin: str  # where it came from, for messages
    salt: str = ""  # hex; a database that is about to be made takes it on

    def pragma(self) -> str:
        # 64 hex digits are the key itself, so the text of a key file also works as CHIMEIN_DB_KEY.
        is_raw = re.fullmatch(r"[0-9a-fA-F]{64}", self.secret)
        text = f"x'{self.secret}{self.salt}'" if is_raw else self.secret
        return "PRAGMA key = '{}'".format(text.replace("'", "''"))  # a pragma takes no parameters

    def stretched(self, salt: str) -> "Key":
        """Derives the raw key from a passphrase, as SQLCipher does (PBKDF2). Saves 0.3 s on each connection."""
        if re.fullmatch(r"[0-9a-fA-F]{64}|[xX]'(?:[0-9a-fA-F]{32}){2,}'", self.secret):
            return self
        raw = hashlib.pbkdf2_hmac("sha512", self.secret.encode(), bytes.fromhex(salt), STRETCH_ROUNDS, 32)
        return replace(self, secret=raw.hex(), salt=salt)


def keys_folder() -> Path:
    return platformdirs.user_config_path("chimein", appauthor=False) / "keys"


def read_salt(database: Path) -> str:
    """Reads the database's salt as hex. Call it before connecting: closing any handle drops the process's locks."""
    with database.open("rb") as file:
        return file.read(SALT_BYTES).hex()


def read_key_file(database: Path) -> Key:
    path = keys_folder() / f"{read_salt(database)}.key"
    try:
        return Key(path.read_text(encoding="utf-8-sig", errors="replace").strip(), str(path))
    except OSError as error:
        raise UserError(
            f"{database} is encrypted, and its key file {path} cannot be read: {error.strerror}. "
            f"Put your copy of that file back, or set {KEY_VARIABLE} to the key. "
            "If the key is lost, so is the data, and an empty data folder starts afresh. Nothing was changed."
        ) from None


def make_key_file(data_dir: Path) -> Key:
    salt = secrets.token_hex(SALT_BYTES)
    path = keys_folder() / f"{salt}.key"
    if path.resolve().is_relative_to(data_dir.resolve()):
        raise UserError(
            f"the data folder {data_dir} would hold its own key, in {path.parent}. "
            f"Set data_dir to a folder of its own, or set {KEY_VARIABLE}."
        )
    key = Key(secrets.token_hex(32), str(path), salt)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(f"{key.secret}\n")
            file.flush()
            os.fsync(file.fileno())  # on disk before anything is encrypted with it
    except OSError as error:
        raise UserError(
            f"cannot write the database's key to {path.parent}: {error.strerror}. "
            f"Make that folder writable, or set {KEY_VARIABLE} to a long random secret."
        ) from None
    log.warning("Made the database's key: %s. Keep a copy somewhere safe; the data cannot be read without it.", path)
    return key
