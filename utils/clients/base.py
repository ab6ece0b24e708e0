"""What all clients share: the server's description, and generation."""

import os
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import parse_qsl, urlsplit

from lm_eval.api.model import LM
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from ..credentials import is_secret
from ..messages import AtlasError
from ..spec.reply import Reply, ReplyText
from . import dialects
from .address import Address
from .arguments import Arguments
from .dispatch import answer_all
from .failures import BadReply, Hopeless, Rejected, RequestFailed
from .link import Link, Vendor, wait_for
from .replies import REFUSED
from .served import Served, ask_server
from .settings import Concessions, Settings
from .trimming import Trimmer

if TYPE_CHECKING:
    from lm_eval.api.instance import Instance

_BASE_TIMEOUT = 600  # seconds; a request gets one more for each token of its budget
_RETRIES_OF_A_BAD_REPLY = 8  # over two minutes; fewer than after an error status, as each may be paid for


class Client(LM):  # type: ignore[misc]
    is_chat: ClassVar[bool]
    takes_seeds: ClassVar[bool] = True
    vendor: ClassVar[Vendor] = "openai"
    endpoint: ClassVar[str]  # below /v1
    vendors_url: ClassVar[str | None] = None
    usual_dialect: ClassVar[dialects.Dialect] = dialects.UNKNOWN  # unless the server says what it is

    def __init__(self, **given: Any) -> None:
        super().__init__()
        self.arguments = arguments = Arguments.read(given)
        self.seed, self.think_end_token = arguments.seed, arguments.think_end_token
        self._address = Address.of(arguments.base_url or self.vendors_url, self.endpoint)
        self.port = self._address.port
        self._link = Link(self.vendor, self._address.url, self._key(), arguments)
        self._concessions = Concessions()

        model = arguments.model or arguments.pretrained
        self.served = self._ask_server(model)
        self.model = model or (self.served.models[0].get("id") if len(self.served.models) == 1 else None)
        if self.model is None and self.vendors_url:
            raise AtlasError("Name the model: --model_args model=NAME.")
        self._dialect = dialects.SOFTWARE.get(self.served.software or "", self.usual_dialect)
        self.window: int | None = min(filter(None, (arguments.max_length, self.served.window)), default=None)
        self.num_concurrent = arguments.num_concurrent or max(self._dialect.in_flight, self.served.slots or 0)
        self.tokenizer: Any = None

    @property
    def _is_vendors(self) -> bool:
        return self._address.host == urlsplit(self.vendors_url or "").hostname

    def _key(self) -> str | None:
        """As in lm-eval, `header` stands in place of the environment's key."""
        arguments, variable = self.arguments, f"{self.vendor.upper()}_API_KEY"
        key = arguments.api_key or arguments.auth_token or (None if arguments.header else os.environ.get(variable))
        if self._is_vendors and not (key or arguments.header):
            raise AtlasError(f"Set {variable} to your API key.")
        return key and key.strip()

    def _ask_server(self, model: str | None) -> Served:
        if self._is_vendors or self.vendor != "openai" or self._address.root is None:
            return Served()
        try:
            return wait_for(ask_server(self._link, self._address.root, model, self.arguments))
        except (RequestFailed, Hopeless) as failure:
            raise AtlasError(f"Cannot use the server at {self._address}: {self._link.shown(failure)}") from None

    def identity(self) -> dict[str, Any]:
        """What decides the replies, as far as it can be seen, but for the port. Keys change, and models do not."""
        listed = self.served.listing
        described = {"served": listed} if len(listed) == 1 and self.served.software != "ollama" else {}
        place: dict[str, Any] = {"host": self._address.host, "path": self._address.path}
        extras = [*parse_qsl(urlsplit(self._address.url).query), *(self.arguments.header or {}).items()]
        if routing := sorted(pair for pair in extras if not is_secret(pair[0])):  # a gateway may choose by them
            place["query or headers"] = routing
        return {**place, "model": self.model, "window": self.window, **described, **self.served.details}

    @property
    def tokenizer_name(self) -> str:
        return ""

    @abstractmethod
    def _prompt(self, request: "Instance", settings: Settings) -> dialects.Prompt: ...

    @property
    def _eos(self) -> str | None:
        return self.arguments.eos_string

    def generate_until(self, requests: Sequence["Instance"], disable_tqdm: bool = False) -> list[ReplyText]:
        settings = [Settings(request.args[1], self.arguments, self._dialect, self._eos) for request in requests]
        trimmer = Trimmer(self.tokenizer, self.think_end_token)

        async def ask(index: int) -> ReplyText:
            reply = await self._generate(self._prompt(requests[index], settings[index]), settings[index])
            return ReplyText.of(trimmer.trimmed(reply, settings[index]))

        return self._answer_all("generate_until", requests, ask, disable_tqdm)

    def _answer_all(self, kind: str | None, requests: Sequence[Any], ask: Any, quiet: bool) -> list[Any]:
        def arrived(request: Any, answer: Any) -> None:
            if kind:
                self.cache_hook.add_partial(kind, request.args, answer)

        return answer_all(self._link, requests, ask, arrived, in_flight=self.num_concurrent, quiet=quiet)

    async def _generate(self, prompt: dialects.Prompt, settings: Settings) -> Reply:
        while True:
            settings.adopt(self._concessions)
            sent = settings.sent()
            if self.served.software == "ollama" and self.window:
                sent = {"num_ctx": self.window} | sent
            try:
                reply = await self._post(self._dialect.body(prompt, sent), self._dialect.read, settings.budget)
            except Rejected as rejection:
                if rejection.is_refusal:
                    return replace(REFUSED, unsent=settings.unsent())
                if rejection.is_out_of_budget:
                    return Reply("", ended="length", unsent=settings.unsent())
                if not settings.give_way(rejection):
                    raise rejection.verdict(self._dialect.window_advice) from None
            else:
                settings.confirm(self._concessions)
                return replace(reply, unsent=settings.unsent())

    async def _post[Read](self, body: dict[str, Any], read: Callable[[Any], Read], budget: int) -> Read:
        path = self._address.path
        if self.served.software == "ollama":
            path = f"{self._address.root}/api/{'chat' if self.is_chat else 'generate'}"
        named = {"model": self.model} if self.model else {}

        async def attempt() -> Read:
            response = await self._link.ask(
                path, named | body, seconds=self.arguments.timeout or _BASE_TIMEOUT + budget
            )
            try:
                return read(response)
            except Rejected as rejection:
                if rejection.is_refusal:
                    raise
                raise BadReply(rejection.message) from None
            except (LookupError, TypeError, AttributeError):
                raise BadReply(f"the response holds no reply: {response}") from None

        return await AsyncRetrying(
            retry=retry_if_exception_type(BadReply),
            stop=stop_after_attempt(1 + min(self.arguments.max_retries, _RETRIES_OF_A_BAD_REPLY)),
            wait=wait_exponential(multiplier=0.5, max=60),
            reraise=True,
        )(attempt)
