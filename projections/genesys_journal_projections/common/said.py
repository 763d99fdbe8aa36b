"""The two ways in which a stored row holds a message."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo

from genesys_journal import Handle, Message, Part, Voice


class Worded(Message):
    """A message that is already in words."""

    __slots__ = ()

    def __init__(self, text: str) -> None:
        self.key, self.params = text, {}

    def spoken(self, voice: Voice, style: str) -> str:
        return self.key


def _in_words(value: object, info: SerializationInfo) -> str:
    assert isinstance(info.context, Voice)
    return info.context.text(value)


Said = Annotated[Message, PlainValidator(Worded), PlainSerializer(_in_words)]
"""A row's field that is stored in words, in the projection's voice."""


def _as_data(value: Any, info: SerializationInfo) -> Any:
    """What a story may name or cut short keeps its kind. A level or a throw is put in words."""
    match value:
        case Handle():
            return ["handle", value.id, value.name]
        case Part():
            return ["part", value.owner.id, value.owner.name, value.id, value.name, value.phrase]
        case Message() if not isinstance(value, Worded):
            return ["message", value.key, {name: _as_data(it, info) for name, it in value.params.items()}]
        case None | str() | int() if not hasattr(value, "spoken"):
            return value
        case list() | tuple() if not hasattr(value, "spoken"):
            return ["list" if isinstance(value, list) else "tuple", *(_as_data(it, info) for it in value)]
    return ["words", _in_words(value, info)]


def _from_data(data: Any) -> Any:
    match data:
        case ["handle", id, name]:
            return Handle(id, name)
        case ["part", owner, owners_name, *fields]:
            return Part(Handle(owner, owners_name), *fields)
        case ["message", key, params]:
            return Message(key, **{name: _from_data(it) for name, it in params.items()})
        case ["words", text]:
            return Worded(text)
        case [kind, *items]:
            return (list if kind == "list" else tuple)(map(_from_data, items))
    return data


Unworded = Annotated[Message, PlainValidator(_from_data), PlainSerializer(_as_data)]
"""One that is stored with its key and its parameters, for a voice that varies its wording."""
