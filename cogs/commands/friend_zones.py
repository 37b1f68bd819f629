"""The time zones that /friend offers. A menu holds 25, so one zone stands for all whose clocks agree all year."""

from datetime import datetime
from zoneinfo import ZoneInfo

REGIONS = {
    "Americas": {
        "America/Anchorage": "Alaska",
        "America/Los_Angeles": "Los Angeles, Seattle, Tijuana",
        "America/Vancouver": "Vancouver",
        "America/Phoenix": "Arizona, Yukon",
        "America/Denver": "Denver, Salt Lake City",
        "America/Edmonton": "Calgary, Edmonton",
        "America/Mexico_City": "Mexico City, Central America, Saskatchewan",
        "America/Chicago": "Chicago, Houston",
        "America/Winnipeg": "Winnipeg",
        "America/Bogota": "Bogotá, Lima, Quito, Panama, Jamaica",
        "America/New_York": "New York, Toronto, Miami",
        "America/Caracas": "Caracas, La Paz, Puerto Rico, Manaus",
        "America/Halifax": "Halifax, Bermuda",
        "America/Santiago": "Santiago",
        "America/St_Johns": "Newfoundland",
        "America/Sao_Paulo": "São Paulo, Buenos Aires, Montevideo",
    },
    "Europe": {
        "UTC": "UTC, Reykjavík",
        "Europe/London": "London, Dublin, Lisbon",
        "Europe/Berlin": "Berlin, Paris, Madrid, Rome, Warsaw, Stockholm",
        "Europe/Athens": "Athens, Kyiv, Helsinki, Bucharest",
        "Europe/Istanbul": "Istanbul",
        "Europe/Moscow": "Moscow, Minsk",
    },
    "Africa": {
        "Africa/Abidjan": "Abidjan, Accra, Dakar",
        "Africa/Casablanca": "Casablanca",
        "Africa/Lagos": "Lagos, Kinshasa, Algiers, Tunis",
        "Africa/Johannesburg": "Johannesburg, Harare, Khartoum",
        "Africa/Cairo": "Cairo",
        "Africa/Nairobi": "Nairobi, Addis Ababa, Dar es Salaam",
    },
    "Asia": {
        "Asia/Jerusalem": "Jerusalem, Tel Aviv",
        "Asia/Beirut": "Beirut",
        "Asia/Riyadh": "Riyadh, Baghdad, Doha, Amman",
        "Asia/Tehran": "Tehran",
        "Asia/Dubai": "Dubai, Baku, Tbilisi",
        "Asia/Kabul": "Kabul",
        "Asia/Karachi": "Karachi, Tashkent, Yekaterinburg",
        "Asia/Kolkata": "India, Sri Lanka",
        "Asia/Kathmandu": "Kathmandu",
        "Asia/Dhaka": "Dhaka, Bishkek",
        "Asia/Yangon": "Yangon",
        "Asia/Bangkok": "Bangkok, Jakarta, Hanoi, Novosibirsk",
        "Asia/Singapore": "Singapore, Beijing, Manila, Taipei, Kuala Lumpur",
        "Asia/Tokyo": "Tokyo, Seoul",
        "Asia/Vladivostok": "Vladivostok",
    },
    "Oceania": {
        "Australia/Perth": "Perth",
        "Australia/Darwin": "Darwin",
        "Australia/Adelaide": "Adelaide",
        "Australia/Brisbane": "Brisbane, Port Moresby, Guam",
        "Australia/Sydney": "Sydney, Melbourne, Hobart",
        "Pacific/Fiji": "Fiji",
        "Pacific/Auckland": "New Zealand",
        "Pacific/Honolulu": "Hawaii, Tahiti",
    },
}
_BY_PREFIX = {prefix: region for region, zones in REGIONS.items() for prefix in {key.split("/")[0] for key in zones}}


def region_of(where: str) -> str:
    """Returns the menu region for a time zone or a region name, defaulting to Europe."""
    return where if where in REGIONS else _BY_PREFIX.get(where.split("/")[0], "Europe")


def zone_labels(where: str, now: float) -> dict[str, str]:
    """Maps the zones of `where`'s region to menu labels with their local time. An unlisted `where` is added."""
    places = REGIONS[region_of(where)]
    if where and where not in REGIONS and where not in places:
        places = {where: where.replace("_", " ")} | places
    return {key: f"{datetime.fromtimestamp(now, ZoneInfo(key)):%H:%M} · {name}" for key, name in places.items()}
