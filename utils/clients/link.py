"""The connection to one server. The vendor's SDK sends each request, and asks again after a transient error."""

import asyncio
import logging
import socket
import ssl
import threading
import time
from collections.abc import Coroutine
from concurrent.futures import Future
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from importlib import import_module
from typing import Any, Literal
from urllib.parse import parse_qsl, urlsplit

import httpx2
from requests.utils import get_environ_proxies, select_proxy

from ..credentials import Secrets
from ..messages import AtlasError, log
from .arguments import Arguments
from .failures import BadReply, Rejected, Unreachable

Vendor = Literal["openai", "anthropic"]

_CONNECT_SECONDS = 20
_LONGEST_MESSAGE = 600
_LONGEST_SDK_WAIT = 120  # seconds; asked for more, OpenAI's SDK would give the request up
_RETRIES_TAKEN = "x-stainless-retry-count"
# A reply may take hours, so only the kernel's probes can tell a dead peer: 60 s of silence, then four probes.
_PROBES = {"TCP_KEEPIDLE": 60, "TCP_KEEPALIVE": 60, "TCP_KEEPINTVL": 15, "TCP_KEEPCNT": 4}
_KEEPALIVE = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
    (socket.IPPROTO_TCP, getattr(socket, name), value) for name, value in _PROBES.items() if hasattr(socket, name)
]


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """On a thread of its own, so that the caller may have a loop, as in a notebook, and still hears Ctrl-C."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="atlas-clients", daemon=True).start()
    return loop


def start[Result](work: Coroutine[Any, Any, Result]) -> Future[Result]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


def wait_for[Result](work: Coroutine[Any, Any, Result]) -> Result:
    future = start(work)
    try:
        return future.result()
    finally:
        future.cancel()


def _verification(arguments: Arguments) -> ssl.SSLContext | bool:
    if not (arguments.verify_certificate and arguments.ca_cert_path):
        return arguments.verify_certificate
    try:
        return ssl.create_default_context(cafile=arguments.ca_cert_path)
    except OSError as error:
        raise AtlasError(f"--model_args ca_cert_path: cannot read {arguments.ca_cert_path}: {error}") from None


def _decoded(response: httpx2.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return response.text


def _asked_wait(response: httpx2.Response) -> float:
    """Retry-After holds seconds or a date."""
    asked = response.headers.get("retry-after", "")
    if date := parsedate_tz(asked):
        return mktime_tz(date) - time.time()
    return float(asked) if asked.replace(".", "", 1).isdecimal() else 0


class Link:
    def __init__(self, vendor: Vendor, url: str, key: str | None, arguments: Arguments) -> None:
        self._vendor = import_module(vendor)
        for name in (vendor, "httpx2", "httpcore2"):  # below this level they log addresses and headers
            logging.getLogger(name).setLevel(logging.WARNING)
        headers, parts = arguments.header or {}, urlsplit(url)
        if not all(text.isascii() and text.isprintable() for text in (key or "", *headers, *headers.values())):
            raise AtlasError("The API key or a header holds a character that HTTP cannot carry.")
        self._secrets = Secrets(url, [key or "", *headers.values()])
        transport = httpx2.AsyncHTTPTransport(
            verify=_verification(arguments),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=2),
            proxy=select_proxy(url, get_environ_proxies(url)),
            socket_options=_KEEPALIVE,
        )
        self._complaint, self._announced = "no response", set[str]()
        hooks: dict[str, list[Any]] = {"request": [self._announce_waiting], "response": [self._note_complaint]}
        sdk = self._vendor.AsyncOpenAI if vendor == "openai" else self._vendor.AsyncAnthropic
        self._sdk = sdk(
            api_key=key or "unsent",  # given none, an SDK would look for credentials of its own
            base_url=f"{parts.scheme}://{parts.netloc}",
            default_query=dict(parse_qsl(parts.query, keep_blank_values=True)),
            max_retries=arguments.max_retries,
            http_client=httpx2.AsyncClient(transport=transport, follow_redirects=True, event_hooks=hooks),
        )
        sends_key = key or "authorization" in map(str.lower, headers)
        self._headers = ({} if sends_key else {"Authorization": self._vendor.omit}) | headers

    async def _note_complaint(self, response: httpx2.Response) -> None:
        if response.status_code == 429 or response.is_server_error:
            await response.aread()
            self._complaint = str(Rejected(response.status_code, _decoded(response)))
            if (seconds := _asked_wait(response)) > _LONGEST_SDK_WAIT and self._has_retries_left(response.request):
                self._announce(f"The server asks for a wait of {seconds / 60:.0f} minutes")
                await asyncio.sleep(seconds - _LONGEST_SDK_WAIT)
                response.headers["retry-after-ms"] = str(1000 * _LONGEST_SDK_WAIT)

    def _has_retries_left(self, request: httpx2.Request) -> bool:
        return int(request.headers.get(_RETRIES_TAKEN, 0)) < int(self._sdk.max_retries)

    async def _announce_waiting(self, request: httpx2.Request) -> None:
        """Minutes of retries would otherwise look like a slow model."""
        if request.headers.get(_RETRIES_TAKEN) == "2":
            self._announce("Requests are failing, and will be sent again for a while")

    def _announce(self, news: str) -> None:
        if news not in self._announced:
            self._announced.add(news)
            log.warning(f"{news}: {self.shown(self._complaint)}")

    def shown(self, message: object) -> str:
        """Servers quote keys and whole prompts in their errors."""
        text = self._secrets.hidden_in(str(message))
        return text if len(text) <= _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "…"

    async def ask(self, path: str, body: Any = None, *, seconds: float = 60, retries: int | None = None) -> Any:
        """POST a body, or GET. Gives the response's JSON object, or the list of them in a stream of events."""
        options = {"headers": self._headers, "timeout": httpx2.Timeout(seconds, connect=_CONNECT_SECONDS)}
        if retries is not None:
            options["max_retries"] = retries
        try:
            if body is None:
                response = await self._sdk.get(path, cast_to=httpx2.Response, options=options)
            else:
                response = await self._sdk.post(path, cast_to=httpx2.Response, options=options, body=body)
        except self._vendor.APIStatusError as error:
            raise Rejected(error.status_code, _decoded(error.response)) from None
        except self._vendor.APIConnectionError as error:
            raise Unreachable(f"{error.message} {error.__cause__ or ''}".strip()) from None
        try:
            if response.headers.get("content-type", "").startswith("text/event-stream"):
                return [event.json() async for event in self._vendor.AsyncStream.raw_events(response) if event.data]
            return response.json()
        except ValueError:
            raise BadReply(f"the response is not JSON: {' '.join(response.text.split())}") from None
