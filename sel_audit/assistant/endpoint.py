"""Has a form filled through an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import openai

from sel_audit.assistant.answer import Answer
from sel_audit.assistant.form import Form
from sel_audit.events import InputError, Message, Phrase, join

KEY_VARIABLE = "SEL_AUDIT_API_KEY"
BAD_KEY = Phrase(
    "{url} refused the key. It is read from the environment variable {variable}.",
    "{url} a refusé la clé. Elle est lue dans la variable d'environnement {variable}.",
)
UNREACHABLE = Phrase(
    "{url} does not answer. Is the assistant running there?",
    "{url} ne répond pas. L'assistant y est-il lancé ?",
)
BUSY = Phrase(
    "{url} is still busy or failing (HTTP {status}). Try again later.",
    "{url} reste occupé ou en panne (HTTP {status}). Réessayez plus tard.",
)
REFUSED = Phrase(
    "{url} refused the request (HTTP {status}). Check the address and the model's name.",
    "{url} a refusé la demande (HTTP {status}). Vérifiez l'adresse et le nom du modèle.",
)
NO_COMPLETION = Phrase(
    "{url} did not answer like an OpenAI-compatible assistant. Its address often ends in /v1.",
    "{url} n'a pas répondu comme un assistant compatible OpenAI. Son adresse finit souvent par "
    "/v1.",
)
TOO_SMALL = Phrase(
    "The model at {url} cannot hold the form, even for a few lines. Give it a longer context.",
    "Le modèle de {url} ne peut contenir le formulaire, même pour quelques lignes. Allongez son "
    "contexte.",
)
MEND = Phrase(
    "These rows were refused. Give them again, mended, and nothing else.\n{errors}",
    "Ces rangées ont été refusées. Redonnez-les corrigées, et rien d'autre.\n{errors}",
)

_PART = 12_000  # characters of chat in one request
_FEWEST_LINES = 8
_MENDINGS, _ERRORS_SENT = 2, 20
_RETRIES, _TIMEOUT = 4, 600  # seconds: a small computer writes slowly
_MOST_TOKENS = 4096
_OVERFLOW = ("context", "too long", "too large", "token")


class _Overflow(Exception):
    """The request does not fit the model."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not (self.key.isascii() and self.key.isprintable()):
            raise InputError(BAD_KEY(url=self.url, variable=KEY_VARIABLE))

    def fill(self, form: Form, answer: Answer) -> None:
        # The client would otherwise follow redirects, and send what OPENAI_* variables hold.
        with openai.OpenAI(
            base_url=self.url,
            api_key=self.key or "none",
            default_headers=dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.omit),  # type: ignore[arg-type]
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
            max_retries=_RETRIES,
            timeout=_TIMEOUT,
        ) as client:
            self._fill(client, form, form.lines, answer)

    def _fill(
        self, client: openai.OpenAI, form: Form, part: Sequence[Message], answer: Answer
    ) -> None:
        can_split = len(part) > _FEWEST_LINES
        try:
            if can_split and sum(len(line.text) + 30 for line in part) > _PART:
                raise _Overflow
            talk = [{"role": "user", "content": form.text(part)}]
            said, is_whole = self._ask(client, talk)
            if can_split and not is_whole:
                raise _Overflow
        except _Overflow:
            if not can_split:
                raise InputError(TOO_SMALL(url=self.url)) from None
            for half in (part[: len(part) // 2], part[len(part) // 2 :]):
                self._fill(client, form, half, answer)
            return
        earlier = set(answer.errors)
        answer.add(said, part)
        for _ in range(_MENDINGS):
            errors = [error for place, error in answer.errors.items() if place not in earlier]
            if not errors:
                return
            request = MEND(errors=join(errors[:_ERRORS_SENT], "\n")).render(form.lang)
            talk += [{"role": "assistant", "content": said}, {"role": "user", "content": request}]
            try:
                said, _ = self._ask(client, talk)
            except _Overflow:
                return
            answer.add(said, part)

    def _ask(self, client: openai.OpenAI, talk: list[Any]) -> tuple[str, bool]:
        """The reply, and whether it is whole. Errors are not quoted: they may hold the key."""
        try:
            reply = client.chat.completions.create(
                model=self.model, messages=talk, temperature=0, max_tokens=_MOST_TOKENS
            )
            choice = reply.choices[0]
            return str(choice.message.content or ""), choice.finish_reason != "length"
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            raise InputError(BAD_KEY(url=self.url, variable=KEY_VARIABLE)) from None
        except openai.APIStatusError as error:
            status, words = error.status_code, error.message.lower()
            if status == 413 or (status == 400 and any(word in words for word in _OVERFLOW)):
                raise _Overflow from None
            phrase = BUSY if status == 429 or status >= 500 else REFUSED
            raise InputError(phrase(url=self.url, status=status)) from None
        except openai.APIConnectionError:
            raise InputError(UNREACHABLE(url=self.url)) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(NO_COMPLETION(url=self.url)) from None
