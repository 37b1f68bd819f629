"""The REST routes, with Discord's permission checks and error codes."""

import json
import time
from dataclasses import dataclass

from aiohttp import web

from tests.support.standin.faults import Refusal, json_response
from tests.support.standin.ids import iso
from tests.support.standin.search import search

PREFIX = "/api/v10"
LONGEST_MESSAGE = 2000
LONGEST_NONCE = 25
LONGEST_NICKNAME = 32
LONGEST_PAGE = 100
PINS_PAGE = 50


@dataclass
class Call:
    method: str
    path: str
    bot: object  # None for an unknown token, and on the routes that an interaction's token opens
    body: object
    files: dict
    query: object  # a key can repeat: see `getall`
    status: int = 0  # 0 until it is answered


class Rest:
    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        authorised = [
            ("GET", "/users/@me", lambda call: call.bot.payload()),
            ("GET", "/oauth2/applications/@me", lambda call: call.bot.application_payload()),
            ("GET", "/gateway/bot", self._gateway),
            ("PUT", "/applications/{_application}/commands", self._sync_commands),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/users/@me/guilds", self._own_servers),
            ("GET", "/guilds/{server}", self._server),
            ("GET", "/guilds/{server}/channels", self._server_channels),
            ("GET", "/guilds/{server}/members/{user}", self._member),
            ("PATCH", "/guilds/{server}/members/@me", self._edit_self),
            ("GET", "/channels/{channel}", lambda call, channel: self._channel(call, channel).payload()),
            ("POST", "/channels/{channel}/messages", self._send),
            ("GET", "/channels/{channel}/messages", self._history),
            ("GET", "/guilds/{server}/messages/search", self._search),
            ("GET", "/channels/{channel}/threads/archived/public", self._archived),
            ("GET", "/channels/{channel}/messages/pins", self._pins),
            ("GET", "/channels/{channel}/messages/{message}", self._message),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete),
            ("POST", "/channels/{channel}/typing", self._typing),
            ("PUT", "/channels/{channel}/messages/{message}/reactions/{emoji}/@me", self._react),
        ]
        by_token = [
            ("POST", "/interactions/{_id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{_application}/{token}", self._follow_up),
            ("PATCH", "/webhooks/{_application}/{token}/messages/@original", self._edit_original),
        ]
        return [
            web.route(method, PREFIX + path, self._endpoint(handler, needs_bot))
            for group, needs_bot in ((authorised, True), (by_token, False))
            for method, path, handler in group
        ]

    def _endpoint(self, handler, needs_bot):
        async def endpoint(request):
            bot = self._discord.bot_with(request.headers.get("Authorization", "").removeprefix("Bot "))
            path = request.path.removeprefix(PREFIX)
            call = Call(request.method, path, bot, *await _read_body(request), request.query)
            self._discord.calls.append(call)

            async def handle():
                if needs_bot and bot is None:
                    raise Refusal(401)
                parts = {key: value for key, value in request.match_info.items() if not key.startswith("_")}
                result = handler(call, **parts)
                if isinstance(result, web.Response):
                    return result
                return web.Response(status=204) if result is None else json_response(result)

            try:
                response = await self._discord.faults.around(bot, call.method, path, handle)
            except Refusal as refusal:
                response = refusal.response()
            call.status = response.status
            return response

        return endpoint

    def _gateway(self, call):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway_url, "shards": call.bot.shards, "session_start_limit": limit}

    def _sync_commands(self, call):
        application = {"application_id": str(call.bot.application_id), "description": ""}
        synced = [application | command | {"id": str(self._discord.ids.new())} for command in call.body]
        call.bot.commands = {command["name"]: command for command in synced}
        return synced

    def _open_dm(self, call):
        return self._discord.direct_channel(call.bot, self._discord.users[int(call.body["recipient_id"])]).payload()

    def _own_servers(self, call):
        joined = [server for server in self._discord.servers.values() if call.bot.id in server.members]
        return [{"id": str(server.id), "name": server.name} for server in joined]

    def _server(self, _call, server):
        found = self._discord.servers[int(server)]
        return {"id": server, "name": found.name, "roles": [role.payload() for role in found.roles.values()]}

    def _server_channels(self, call, server):
        channels = self._discord.servers[int(server)].channels.values()
        visible = (channel for channel in channels if channel.permissions(call.bot).view_channel)
        return [channel.payload() for channel in visible if not channel.is_thread]

    def _member(self, _call, server, user):
        member = self._discord.servers[int(server)].members.get(int(user))
        if member is None:
            raise Refusal(404, 10007)
        return member.payload()

    def _edit_self(self, call, server):
        server = self._discord.servers[int(server)]
        member = server.members[call.bot.id]
        if "nick" in call.body and not any(
            role.permissions.change_nickname for role in (server.everyone, *member.roles)
        ):
            raise Refusal(403, 50013)
        if len(call.body.get("nick") or "") > LONGEST_NICKNAME:
            raise Refusal(400, 50035)
        member.edit(**{key: value or None for key, value in call.body.items()})
        return member.payload()

    def _channel(self, call, id, *needs):
        channel = self._discord.channels.get(int(id))
        if channel is None:
            raise Refusal(404, 10003)
        granted = channel.permissions(call.bot)
        if not granted.view_channel:
            raise Refusal(403, 50001)
        if not all(getattr(granted, need) for need in needs):
            raise Refusal(403, 50013)
        return channel

    def _send(self, call, channel):
        channel, body = self._channel(call, channel, "send_messages"), call.body
        _check_content(call)
        if channel.locked:
            raise Refusal(403, 160005)
        if channel.server is None and not channel.user.dms_open:
            raise Refusal(403, 50007)
        nonce = body.get("nonce")
        earlier, at = self._discord.nonces.get((call.bot, nonce), (None, 0))
        if earlier and body.get("enforce_nonce") and time.monotonic() - at < self._discord.nonce_life_s:
            return earlier.payload()
        reply_to = None
        if reference := body.get("message_reference"):
            if not channel.permissions(call.bot).read_message_history:
                raise Refusal(403, 160002)
            reply_to = channel.find(reference["message_id"])
            if reply_to is None and reference.get("fail_if_not_exists", True):
                raise Refusal(400, 50035)
        shown = {"reply_to": reply_to, "request": body, "flags": 0, "components": body.get("components", [])}
        message = channel.post(call.bot, body.get("content") or "", **shown)
        self._discord.nonces[call.bot, nonce] = (message, time.monotonic())
        return message.payload()

    def _history(self, call, channel):
        channel = self._readable(call, channel)
        if not channel.permissions(call.bot).read_message_history:
            return []
        before, after, around = (int(call.query.get(key, 0)) for key in ("before", "after", "around"))
        limit = int(call.query.get("limit", 50))
        if not 1 <= limit <= LONGEST_PAGE:
            raise Refusal(400, 50035)
        found = [message for message in channel.messages if after < message.id < (before or 1 << 63)]
        found.sort(key=lambda message: message.id)
        if around:
            middle = sum(message.id < around for message in found)
            found = found[max(middle - limit // 2, 0) : middle + (limit + 1) // 2]
        else:
            found = found[:limit] if "after" in call.query else found[-limit:]
        return [message.payload() for message in reversed(found)]

    def _search(self, call, server):
        return search(self._discord.servers[int(server)], call.bot, call.query)

    def _archived(self, call, channel):
        parent = self._channel(call, channel, "read_message_history")
        threads = [each for each in parent.server.channels.values() if each.parent is parent and each.archived]
        return {"threads": [each.payload() for each in threads[::-1][:LONGEST_PAGE]], "members": [], "has_more": False}

    def _pins(self, call, channel):
        channel, limit = self._readable(call, channel), int(call.query.get("limit", PINS_PAGE))
        if not 1 <= limit <= PINS_PAGE:
            raise Refusal(400, 50035)
        shown = channel.messages if channel.permissions(call.bot).read_message_history else []
        pinned = sorted((message for message in shown if message.pinned_at), key=lambda message: -message.pinned_at)
        items = [{"pinned_at": iso(message.pinned_at), "message": message.payload()} for message in pinned]
        items = [item for item in items if item["pinned_at"] < call.query.get("before", "9999")]
        return {"items": items[:limit], "has_more": len(items) > limit}

    def _message(self, call, channel, message):
        channel = self._readable(call, channel)
        if not channel.permissions(call.bot).read_message_history:
            raise Refusal(403, 50001)
        found = channel.find(message)
        if found is None:
            raise Refusal(404, 10008)
        return found.payload()

    def _edit(self, call, channel, message):
        _check_content(call)
        found = self._own_message(call, channel, message)
        found.fields |= {key: call.body[key] for key in ("components",) if key in call.body}
        found.edit(call.body["content"])
        return found.payload()

    def _delete(self, call, channel, message):
        self._own_message(call, channel, message).delete()

    def _own_message(self, call, channel, message):
        if (found := self._channel(call, channel).find(message)) is None:
            raise Refusal(404, 10008)
        if found.author is not call.bot:
            raise Refusal(403, 50005)
        return found

    def _readable(self, call, id):
        """Reading a voice channel's chat needs Connect too."""
        channel = self._channel(call, id)
        if channel.is_call and not channel.permissions(call.bot).connect:
            raise Refusal(403, 50001)
        return channel

    def _typing(self, call, channel):
        self._channel(call, channel, "send_messages").typists.append(call.bot)

    def _react(self, call, channel, message, emoji):
        found = self._channel(call, channel, "add_reactions", "read_message_history").find(message)
        if found is None:
            raise Refusal(404, 10008)
        found.add_reaction(call.bot, emoji)

    def _callback(self, call, token):
        interaction = self._discord.interactions[token]
        if interaction.acknowledged:
            raise Refusal(400, 40060)
        if interaction.expired:
            raise Refusal(404, 10062)
        data = call.body.get("data") or {}
        if len(data.get("content") or "") > LONGEST_MESSAGE:
            raise Refusal(400, 50035)
        interaction.respond(call.body["type"], data)
        message = {"response_message_id": str(interaction.message.id)} if interaction.message else {}
        return {"interaction": {"id": str(interaction.id), **message}}

    def _follow_up(self, call, token):
        _check_content(call)
        interaction = self._acknowledged(token)
        interaction.follow_up(call.body)
        interaction.files |= call.files
        return interaction.message.payload()

    def _edit_original(self, call, token):
        if "content" in call.body:
            _check_content(call)
        interaction = self._acknowledged(token)
        interaction.edit(call.body)
        return interaction.message.payload()

    def _acknowledged(self, token):
        interaction = self._discord.interactions[token]
        if not interaction.acknowledged:
            raise Refusal(404, 10015)
        return interaction


def _check_content(call):
    content = call.body.get("content") or ""
    if len(content) > LONGEST_MESSAGE or len(call.body.get("nonce", "")) > LONGEST_NONCE:
        raise Refusal(400, 50035)
    if not (content.strip() or call.files or call.body.get("embeds") or call.body.get("components")):
        raise Refusal(400, 50006)


async def _read_body(request):
    """The JSON, and any uploaded files by name."""
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), {}
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    return json.loads(form["payload_json"]), files
