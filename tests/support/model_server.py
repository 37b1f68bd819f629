"""A scriptable OpenAI-compatible endpoint on loopback.

async with ModelServer("hi there") as model:
    settings = LlmSettings(base_url=model.url, model="any")
    model.answer("from now on")         # or a function of the request's body
    model.fail(429, times=1)            # `times` scripts the next requests only
    model.hang()                        # until model.release()
"""

import asyncio
import json
import re
from collections import deque

from aiohttp import web

USAGE = {"prompt_tokens": 20, "completion_tokens": 5}


def tool_call(tool, **arguments):
    return {"id": f"call_{tool}", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}


def offered(body):
    return [tool["function"]["name"] for tool in body.get("tools", ())]


def _completion(message, finish_reason, logprob=None):
    choice = {"message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    if logprob is not None:
        choice["logprobs"] = {"content": [{"token": "any", "logprob": logprob}]}
    return web.json_response({"object": "chat.completion", "choices": [choice], "usage": USAGE})


class ModelServer:
    def __init__(self, text="sounds good to me"):
        self.url = ""  # for `llm.base_url`
        self.requests = []  # the JSON body of each request
        self.headers = []
        self.names = []  # what /models lists
        self.lists_like_anthropic = False  # only with its own headers, and 20 to a page
        self.in_flight = 0
        self.delay_s = 0
        self.streams_by_default = False
        self._next = deque()
        self._rule = lambda body: None
        self._released = asyncio.Event()
        self._released.set()
        self._changed = asyncio.Condition()
        self.answer(text)

    def answer(self, text, *, times=None, finish_reason="stop", logprob=None, **message):
        """`text` is the content (None for null), or a function from the request's body to it or to a message."""

        def respond(body):
            content = text(body) if callable(text) else text
            said = content if isinstance(content, dict) else {"content": content, **message}
            return _completion(said, finish_reason, logprob)

        self._script(respond, times)

    def call(self, tool, *, times=None, **arguments):
        """Calls a tool wherever it is offered and has not just given a result, and otherwise answers as before."""
        otherwise, calls = self._standing, [tool_call(tool, **arguments)]

        def respond(body):
            if tool not in offered(body) or body["messages"][-1]["role"] == "tool":
                return otherwise(body)
            return _completion({"content": None, "tool_calls": calls}, "tool_calls")

        self._script(respond, times)

    def fail(self, status=500, body=None, *, times=None, headers=None):
        """Responds with any status and body; a string is sent as it is, and anything else as JSON."""
        body = {"error": {"message": "it broke"}} if body is None else body
        content = {"text": body} if isinstance(body, str) else {"data": body}
        self._script(lambda _: web.json_response(**content, status=status, headers=headers), times)

    def refuse(self, rule):
        """`rule` takes each request's body, and gives a status and an error to refuse it with, or None."""
        self._rule = rule

    def hang(self):
        self._released.clear()

    def release(self):
        self._released.set()

    async def wait_for_requests(self, count, timeout_s=10):
        async with asyncio.timeout(timeout_s), self._changed:
            await self._changed.wait_for(lambda: len(self.requests) >= count)

    @property
    def prompts(self):
        """Each request's messages as one text."""
        return ["\n".join(message["content"] for message in body["messages"]) for body in self.requests]

    def _script(self, respond, times):
        if times is None:
            self._standing = respond
        else:
            self._next.extend([respond] * times)

    async def _handle(self, request):
        body = await request.json()
        self.requests.append(body)
        self.headers.append(request.headers)
        self.in_flight += 1
        try:
            async with self._changed:
                self._changed.notify_all()
            await self._released.wait()
            if self.delay_s:
                await asyncio.sleep(self.delay_s)
            if refusal := self._rule(body):
                return web.json_response({"error": refusal[1]}, status=refusal[0])
            if body.get("stream", self.streams_by_default):
                return web.Response(text='data: {"choices": []}\n\ndata: [DONE]\n\n', content_type="text/event-stream")
            return (self._next.popleft() if self._next else self._standing)(body)
        finally:
            self.in_flight -= 1

    async def _list(self, request):
        names = self.names
        if self.lists_like_anthropic:
            if not all(header in request.headers for header in ("x-api-key", "anthropic-version")):
                return web.json_response({"error": {"message": "anthropic-version: header is required"}}, status=400)
            names = names[: int(request.query.get("limit", 20))]
        return web.json_response({"object": "list", "data": [{"id": name} for name in names]})

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._handle)
        app.router.add_get("/v1/models", self._list)
        self._runner = web.AppRunner(app, handler_cancellation=True, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        self.release()
        await self._runner.cleanup()


def citing(answer, words):
    """A model that answers so, and ends with the tag of the first source that has these words."""

    def respond(body):
        prompt = "\n".join(message["content"] or "" for message in body["messages"])
        return " ".join([answer, *re.findall(rf"(\[s\d+\]).*{re.escape(words)}", prompt)[:1]])

    return respond
