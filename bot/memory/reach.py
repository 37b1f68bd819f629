"""The one rule on where a memory may be used."""

from collections.abc import Callable

from bot.engine.place import Place

CanQuote = Callable[[Place, Place], bool]  # from a source, into a destination


class Reach:
    """Which places may be quoted in one destination. It serves one question only, as permissions change."""

    def __init__(self, destination: Place, can_quote: CanQuote) -> None:
        self.destination = destination
        self._can_quote = can_quote
        self._known = {destination.key: True}

    def covers(self, source: Place) -> bool:
        if source.key not in self._known:
            same_server = not source.is_dm and source.server == self.destination.server
            self._known[source.key] = same_server and self._can_quote(source, self.destination)
        return self._known[source.key]
