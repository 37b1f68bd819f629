"""What a friend was promised, checked from outside."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.engine_scene import DAY, HOUR

SLACK_S = 0.01
CADENCES = {"inseparable": (1, 12), "close_friend": (3, 6), "friend": (6, 3), "just_met": (12, 2)}


class FriendPromises:
    def __init__(self, world):
        self.world = world
        self.terms, self.sent = {}, {}

    def set_terms(self, persona, member, terms):
        self.terms[persona, member] = terms
        if not terms:
            self.sent.pop((persona, member), None)

    def check(self, write):
        whose, now = (write.brief.preset, write.member), self.world.time
        terms = self.terms.get(whose)
        if write.brief.action == "check_in":
            assert terms, "texted first without an invitation"
            assert write.place.is_dm or write.place.key in terms.rooms, "in a place that they did not allow"
        if not terms:
            return
        hours, most = CADENCES[terms.relationship]
        sent = self.sent.setdefault(whose, [])
        assert all(now - at >= hours * HOUR * write.brief.persona.eagerness - SLACK_S for at in sent), "under the gap"
        assert sum(now - at < DAY - SLACK_S for at in sent) < most, "past a friend's daily limit"
        assert 9 <= datetime.fromtimestamp(self.world.wall, ZoneInfo(terms.timezone)).hour < 21, "in a friend's night"
        sent.append(now)
