"""The base of every event, and its stored form: a versioned topic and plain data."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from .dice import Throw
from .frozen import Frozen
from .messages import Message
from .names import Handle, is_secret
from .registry import load_game_of_topic

if TYPE_CHECKING:
    from .state import State

T = TypeVar("T")
Json = dict[str, Any]

EVENT_TYPES: "dict[str, type[Event]]" = {}
UPCASTS: dict[str, tuple[str, Callable[[Json], Json]]] = {}
"""For each retired topic: the one that followed it, and how to bring stored data up to that."""


class SpelledOut(NamedTuple):
    action: Message
    intent: str
    arithmetic: Message


class Event(BaseModel):
    """A fact, with its outcome in it. Applying it decides nothing, and needs neither dice nor a clock."""

    # Building every schema up front would add to each command's start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    topic: ClassVar[str]
    incidental: ClassVar[frozenset[str]] = frozenset()
    """Fields, at any depth, that only show the arithmetic. A correction may update them freely."""

    # These three name fields, such as `owner` or `hit.track`, that hold a thing or an entry's number.
    touches: ClassVar[tuple[str, ...] | None] = None
    """A secret line may hold the event if all these are secret, so always if (). None forbids it."""
    returns_to: ClassVar[tuple[str, ...]] = ()
    """What it answers or finishes, if one session's audit or recap needs that earlier entry too."""
    opens: ClassVar[tuple[str, ...]] = ()
    """What it starts, which a later event may name in `returns_to`."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "topic" in cls.__dict__:
            EVENT_TYPES[cls.topic] = cls

    @classmethod
    def sentence_key(cls) -> str:
        scope, name, _version = cls.topic.split(".")
        return f"event.{name}" if scope in ("core", "trace") else f"{scope}.event.{name}"

    @property
    def data(self) -> Json:
        """Its fields as plain values, as they are stored."""
        return self.model_dump(mode="json")

    def apply(self, state: Any) -> None:
        """Changes the state to what it is after this fact. Many facts only tell the story."""

    def sentence(self) -> Message:
        parts = self.spelled_out()
        return Message("event.roll", **parts._asdict()) if parts else self._says()

    def spelled_out(self) -> SpelledOut | None:
        """For a roll: its sentence in parts, which a replay sets apart."""
        return None

    def implies(self, following: "Event") -> bool:
        """Whether the next event's sentence would only repeat this one's, and can be left out."""
        return False

    def keeps_secret(self) -> bool:
        """Whether it changes nothing that players can see, and so may stand in a secret entry."""
        return self.touches is not None and all(map(is_secret, self._ids_in(self.touches)))

    def disclosure(self, today: "State") -> "str | Event | None":
        """What `reveal` makes of it: a public line, or a public event that stands by itself.

        It uses the names of `today`, since a name that was changed in secret is still a secret.
        """
        return None

    def verdict(self) -> bool | None:
        """Success or failure, for a roll that has one. No correction may turn it."""
        return None

    def agents(self) -> tuple[Handle, ...]:
        """Who did it, if a line may name them as its subject although the notation does not."""
        return ()

    def holds_chance(self) -> bool:
        """Whether it has dice, or else cards or the like, that an amendment must keep."""
        return any(self.mentions(Throw))

    def recalls(self) -> tuple[str, ...]:
        """The earlier entries that it refers to, by number or by a subject that they left open.

        The log's index keeps these, so that one session's audit or recap need not read the whole campaign.
        """
        return self.returns_to and self._ids_in(self.returns_to)

    def leaves_open(self) -> tuple[str, ...]:
        """Subjects by which a later event may recall this one, without knowing its entry's number."""
        return self.opens and self._ids_in(self.opens)

    def substance(self) -> object:
        """The event without its ids and incidental fields, to tell whether a correction changes it."""
        return self.topic, _without(self.data, self.incidental | {"id"})

    def mentions(self, kind: type[T]) -> Iterator[T]:
        """Every value of this type in the event, however deep."""
        return _within(self.__dict__.values(), kind)

    def _ids_in(self, paths: tuple[str, ...]) -> tuple[str, ...]:
        values = (attrgetter(path)(self) for path in paths)
        return tuple(getattr(value, "id", value) for value in values if value)

    def _says(self, variant: str = "", /, **more: object) -> Message:
        key = f"{self.sentence_key()}.{variant}" if variant else self.sentence_key()
        return Message(key, **(self.__dict__ | more))


def encode_event(event: Event) -> Json:
    return {"topic": event.topic, "data": event.data}


def decode_event(stored: Event | Json) -> Event:
    """Raises `KeyError` for a topic that this release does not know. No stored name is ever imported."""
    if isinstance(stored, Event):
        return stored
    topic, data = stored["topic"], stored["data"]
    if topic not in EVENT_TYPES:
        load_game_of_topic(topic)
    while topic in UPCASTS:
        topic, upcast = UPCASTS[topic]
        data = upcast(data)
    return EVENT_TYPES[topic].model_validate(data)


NestedEvent = Annotated[Event, PlainValidator(decode_event), PlainSerializer(encode_event)]


def _without(value: object, keys: frozenset[str]) -> object:
    if isinstance(value, dict):
        return {key: _without(item, keys) for key, item in value.items() if key not in keys}
    return [_without(item, keys) for item in value] if isinstance(value, list) else value


def _within(values: Iterable[Any], kind: type[T]) -> Iterator[T]:
    for value in values:
        if isinstance(value, kind):
            yield value
        elif isinstance(value, tuple):
            yield from _within(value, kind)
        elif isinstance(value, Frozen):
            yield from _within(vars(value).values(), kind)
