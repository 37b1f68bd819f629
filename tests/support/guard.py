"""Keeps tests off the network: only loopback and the model hub can be reached."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

HUB_DOMAINS = ("huggingface.co", "hf.co")
HUB_ROUTE_VARIABLES = ("HF_ENDPOINT", "HTTPS_PROXY", "https_proxy")


class RefusedAddress(RuntimeError):
    """Not an OSError, so that no retry loop mistakes it for a passing fault."""


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_hub(host):
    routes = {urlsplit(os.environ.get(name, "")).hostname for name in HUB_ROUTE_VARIABLES}
    return host in routes or any(host == domain or host.endswith(f".{domain}") for domain in HUB_DOMAINS)


class Guard:
    def __init__(self):
        self.hub_addresses = set()

    def check(self, host):
        if not (is_loopback(host) or is_hub(host) or host in self.hub_addresses):
            raise RefusedAddress(f"tests may not reach {host}")

    def install(self):
        resolve = socket.getaddrinfo

        def getaddrinfo(host, *args, **kwargs):
            name = host.decode() if isinstance(host, bytes) else host or "localhost"
            self.check(name)
            found = resolve(host, *args, **kwargs)
            if is_hub(name):
                self.hub_addresses.update(address[0] for *_, address in found)
            return found

        socket.getaddrinfo = getaddrinfo
        socket.socket.connect = self._checked(socket.socket.connect)
        socket.socket.connect_ex = self._checked(socket.socket.connect_ex)

    def _checked(self, connect):
        def checked(sock, address):
            if sock.family in (socket.AF_INET, socket.AF_INET6):
                self.check(address[0])
            return connect(sock, address)

        return checked
