"""The log of a running bot."""

import logging


def start_logging() -> None:
    """Libraries stay at WARNING: below it, discord.py and httpx log payloads, and URLs that hold tokens."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s", datefmt="%F %T")
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
    logging.getLogger("stamina").setLevel(logging.ERROR)  # whoever retries says so in plainer words
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A network that is down is no crash, but discord.py reports each reconnection as one."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = "%s (%s)", (record.getMessage(), type(error).__name__)
        record.exc_info = None
    return True
