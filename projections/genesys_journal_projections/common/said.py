"""The two ways in which a stored row holds a message."""

from functools import lru_cache
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo

from genesys_journal import Handle, Message, Part, Voice


class Worded(Message):
    """A message that is already in words."""

    __slots__ = ()

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise ValueError("words are text")
        self.key, self.params = text, {}

    def spoken(self, voice: Voice, style: str) -> str:
        return self.key


def _in_words(message: Message, info: SerializationInfo) -> str:
    assert isinstance(info.context, Voice)
    return info.context.text(message)


Said = Annotated[Message, PlainValidator(Worded), PlainSerializer(_in_words)]
"""A row's field that is stored in words, in the projection's voice."""


def _as_data(value: Any, voice: Voice) -> Any:
    """What a story may name or cut short keeps its kind. A level or a throw is put in words."""
    match value:
        case Handle():
            return ["handle", value.id, value.name]
        case Part():
            return ["part", value.owner.id, value.owner.name, value.id, value.name, value.phrase]
        case Worded():
            return ["words", value.key]
        case Message():
            return ["message", value.key, {name: _as_data(it, voice) for name, it in value.params.items()}]
        case _ if hasattr(value, "spoken"):
            return ["words", voice.text(value)]
        case None | str() | int():
            return value
        case list() | tuple():
            return ["list" if isinstance(value, list) else "tuple", *(_as_data(it, voice) for it in value)]
    raise TypeError(f"A beat cannot hold a {type(value).__name__}.")


def _from_data(data: list[Any]) -> Any:
    match data:
        case ["message", str(key), dict(params)]:
            return Message(
                key, **{name: _from_data(it) if type(it) is list else it for name, it in params.items()}
            )
        case ["handle", *fields] if len(fields) == 2:
            return _handle(*fields)
        case ["part", *fields] if len(fields) == 5:
            return _part(*fields)
        case ["words", text]:
            return Worded(text)
        case [("list" | "tuple") as kind, *items]:
            return (list if kind == "list" else tuple)(
                _from_data(it) if type(it) is list else it for it in items
            )
    raise ValueError("not a message")


_handle = lru_cache(maxsize=10_000)(Handle)


@lru_cache(maxsize=10_000)
def _part(owner: str, owners_name: str, id: str, name: str, phrase: bool) -> Part:
    return Part(_handle(owner, owners_name), id, name, phrase)


Unworded = Annotated[
    Message,
    PlainValidator(_from_data),
    PlainSerializer(lambda message, info: _as_data(message, info.context)),
]
"""One that is stored with its key and its parameters, for a voice that varies its wording."""
