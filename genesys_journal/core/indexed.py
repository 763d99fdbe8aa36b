"""A dictionary with a secondary index, for what grows over the years, such as a cast of thousands.

A line concerns only a few of them, and the state is copied for every line. So copies share their older
values, a value from a snapshot stays as JSON until it is asked for, and labels find values without a search.
"""

from bisect import insort
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, count
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

from pydantic_core import CoreSchema, core_schema

V = TypeVar("V")

RECENT = 64
"""How many changes a copy carries before they are settled."""
_PLACES = count()
"""Places are only ever compared, so one series serves every dictionary."""


class _Layers(NamedTuple, Generic[V]):
    """A large dictionary under a small one of later changes. Neither changes, so copies share them."""

    settled: dict[str, V]
    recent: dict[str, V]

    def get(self, key: str) -> V | None:
        return self.recent[key] if key in self.recent else self.settled.get(key)

    def having(self, key: str, value: V) -> "_Layers[V]":
        changed = _Layers(self.settled, self.recent | {key: value})
        return changed if len(changed.recent) <= RECENT else _Layers(changed.whole(), {})

    def whole(self) -> dict[str, V]:
        return self.settled | self.recent


@dataclass(slots=True, eq=False)
class _Slot:
    """A thing, its JSON, or both. Each is made from the other at most once."""

    place: int
    thing: Any
    json: str = ""


class IndexedDict(MutableMapping[str, V]):
    """It keeps a dictionary's order. What a subclass holds must be frozen, and it may give it labels."""

    holds: ClassVar[type]

    def __init_subclass__(cls) -> None:
        [cls.holds] = get_args(vars(cls)["__orig_bases__"][0])

    def __init__(self) -> None:
        self._slots: _Layers[_Slot] = _Layers({}, {})
        self._keys_by_label: _Layers[tuple[str, ...]] = _Layers({}, {})

    def labels(self, key: str, thing: V) -> set[str]:
        return set()

    def labelled(self, label: str) -> list[V]:
        return [self[key] for key in self.keys_labelled(label)]

    def keys_labelled(self, label: str) -> tuple[str, ...]:
        return self._keys_by_label.get(label) or ()

    def in_order(self, keys: Iterable[str]) -> list[str]:
        """Those of these keys that it has, each once."""
        return sorted({key for key in keys if key in self}, key=self._place)

    def differences(self, other: Self) -> set[str]:
        """The keys that the two do not hold alike. It is quick if they are copies of one."""
        mine, theirs = self._slots, other._slots
        doubtful = {*mine.recent, *theirs.recent}
        if mine.settled is not theirs.settled:
            doubtful.update(key for key, slot in mine.settled.items() if slot is not theirs.settled.get(key))
            doubtful.update(theirs.settled.keys() - mine.settled.keys())
        return {key for key in doubtful if not self._alike(mine.get(key), theirs.get(key))}

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def get(self, key: str, default: Any = None) -> V | Any:
        slot = self._slots.get(key)
        return default if slot is None else slot.thing or self._parsed(slot)

    def values(self) -> list[V]:  # type: ignore[override]
        return [slot.thing or self._parsed(slot) for slot in self._slots.whole().values()]

    def __getitem__(self, key: str) -> V:
        if (slot := self._slots.get(key)) is None:
            raise KeyError(key)
        return slot.thing or self._parsed(slot)

    def __setitem__(self, key: str, thing: V) -> None:
        old = self._slots.get(key)
        had = self.labels(key, self[key]) if old else set()
        self._slots = self._slots.having(key, _Slot(old.place if old else next(_PLACES), thing))
        self._relabel(key, had, self.labels(key, thing))

    def __delitem__(self, key: str) -> None:
        self._relabel(key, self.labels(key, self[key]), set())
        self._slots = _Layers(self._slots.whole(), {})
        del self._slots.settled[key]

    def __contains__(self, key: object) -> bool:
        return key in self._slots.recent or key in self._slots.settled

    def __iter__(self) -> Iterator[str]:
        return chain(self._slots.settled, self._newcomers())

    def __reversed__(self) -> Iterator[str]:
        return chain(reversed(self._newcomers()), reversed(self._slots.settled))

    def __len__(self) -> int:
        return len(self._slots.settled) + len(self._newcomers())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, IndexedDict) or len(self) != len(other):
            return False
        return dict(self) == dict(other) and self._index() == other._index()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """In a snapshot it is a pair: each thing's JSON by its key, and the keys by their labels."""
        text = core_schema.str_schema()
        keys = core_schema.tuple_schema([text], variadic_item_index=0)
        pair = core_schema.tuple_schema([core_schema.dict_schema(text, of) for of in (text, keys)])
        writing = core_schema.plain_serializer_function_ser_schema(cls._as_pair, return_schema=pair)
        return core_schema.no_info_after_validator_function(cls._from_pair, pair, serialization=writing)

    @classmethod
    def _from_pair(cls, pair: tuple[dict[str, str], dict[str, tuple[str, ...]]]) -> Self:
        made = cls()
        for key, json in pair[0].items():
            made._slots.settled[key] = _Slot(next(_PLACES), None, json)
        made._keys_by_label.settled.update(pair[1])
        return made

    def _as_pair(self) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
        return {key: self._json(slot) for key, slot in self._slots.whole().items()}, self._index()

    def _place(self, key: str) -> int:
        slot = self._slots.get(key)
        assert slot
        return slot.place

    def _parsed(self, slot: _Slot) -> V:
        thing: V = adapter(self.holds).validate_json(slot.json)
        slot.thing = thing
        return thing

    def _json(self, slot: _Slot) -> str:
        if not slot.json:
            slot.json = adapter(self.holds).dump_json(slot.thing, exclude_defaults=True).decode()
        return slot.json

    def _alike(self, one: _Slot | None, other: _Slot | None) -> bool:
        return one is other or bool(one and other and self._json(one) == self._json(other))

    def _index(self) -> dict[str, tuple[str, ...]]:
        return {label: keys for label, keys in sorted(self._keys_by_label.whole().items()) if keys}

    def _newcomers(self) -> list[str]:
        return [key for key in self._slots.recent if key not in self._slots.settled]

    def _relabel(self, key: str, had: set[str], has: set[str]) -> None:
        for label in had ^ has:
            keys = list(self.keys_labelled(label))
            if label in had:
                keys.remove(key)
            else:
                insort(keys, key, key=self._place)
            self._keys_by_label = self._keys_by_label.having(label, tuple(keys))


@cache
def adapter(kind: type) -> Any:
    """Reads and writes a dataclass as JSON. Building one is slow, so it waits until it is needed."""
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
