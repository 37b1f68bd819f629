"""A small MCP server: `python mcp_server.py FOLDER [PORT [TRANSPORT]]`. It notes its start and deeds in the folder."""

import json
import os
import sys
from pathlib import Path

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

FOLDER = Path(sys.argv[1])
server = MCPServer("helper")
reading = server.tool(annotations=ToolAnnotations(read_only_hint=True))


@reading
def page(text: str, count: int = 1) -> str:
    """Reads a page."""
    return text * count


@reading
def find() -> str:
    """Finds a page."""
    return json.dumps({"url": "https://example.org/zeppelins", "title": "Zeppelins"}, separators=(",", ":"))


@reading
async def stall() -> str:
    """Never answers."""
    with (FOLDER / "stalled").open("a") as calls:
        print(file=calls)
    await anyio.sleep_forever()


@reading
def crash() -> str:
    """Ends the server."""
    os._exit(1)


@reading
def header(name: str, context: Context) -> str:
    """Gives a header of the request."""
    return context.request_context.request.headers[name]


@server.tool()
def add_song(title: str) -> str:
    """Adds a song to the playlist."""
    raise ToolError("The playlist is full")


@server.tool()
def order(dish: str) -> str:
    """Orders food."""
    with (FOLDER / "orders").open("a") as orders:
        print(dish, file=orders)
    return f"ordered {dish}"


(FOLDER / "started").write_text(json.dumps({"pid": os.getpid(), "env": dict(os.environ), "files": os.listdir()}))  # noqa: PTH208
if len(sys.argv) > 2:
    server.run(sys.argv[3] if len(sys.argv) > 3 else "streamable-http", host="127.0.0.1", port=int(sys.argv[2]))
else:
    server.run()
