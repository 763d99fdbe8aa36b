"""The campaign as linked notes, for Obsidian: each session, character, Element and thread, and an index."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from genesys_journal import Handle, Moment, Voice
from genesys_journal.core import is_secret
from .about import About, StoryInMemory, about_one
from .common.lines import session_title
from .recap.gathering import stories_of
from .recap.markdown import escaped
from .recap.teller import Chapter, Sentence
from .recap.writing import full_recap, title_of
from .sheets import Sheet, sheet_of
from .threads import ThreadStory, threads_of

NAME_BYTES = 100
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*#^\[\]%`$~=\u200b-\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff]+'
)
_A_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)")


def file_name(name: str) -> str:
    """One that Windows, macOS, Linux and a wikilink all take."""
    plain = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
    plain = plain.encode()[:NAME_BYTES].decode(errors="ignore").strip(". ") or "-"
    return f"-{plain}" if _A_DEVICE.match(plain) else plain


class Book:
    def __init__(self, moment: Moment, language: str) -> None:
        self._moment, self._voice = moment, Voice(language, moment.state)
        self._whole = StoryInMemory(moment, language)
        self._paths, self._taken = dict[str, str](), set[str]()
        threads = threads_of(moment, language, whole=True)
        self._threads = sorted((*threads.open, *threads.resolved), key=lambda it: moment.place_of(it.entry))
        stories = stories_of(self._whole.at.values(), moment)
        self._chapters: dict[int | None, list[Chapter]] = defaultdict(list)
        for chapter in full_recap(stories, moment, language, None).chapters:
            self._chapters[chapter.session].append(chapter)
        self._by_word: dict[str, list[Handle]] = {}
        self._titles = {it.session.number: it.session for it in stories if it.session}
        for number in range(1, moment.state.sessions + 1):
            self._name(f"session {number}", "sessions", f"{number:03} {title_of(self._titles.get(number))}")
        for owner in self._whole.owners():
            folder = "characters" if owner.is_character else "elements"
            self._name(owner.id, folder, self._voice.text(owner.handle))
            self._by_word.setdefault(owner.name.split()[-1], []).append(owner.handle)
        for thread in self._threads:
            self._name(f"thread {thread.entry}", "threads", thread.question)
        self._named = {row.entry: row.named for row in self._whole.at.values()}

    def notes(self) -> Iterator[tuple[str, str]]:
        """Each one's path in the folder, with forward slashes, and its text."""
        state, say = self._moment.state, self._voice.say
        for number in range(1, state.sessions + 1):
            chapters = self._chapters[number]
            date = chapters[0].date if chapters else None
            facts = {"session": number, "date": date and date.isoformat()}
            title = chapters[0].heading if chapters else session_title(self._titles.get(number), self._voice)
            yield self._note(f"session {number}", "session", title, facts, self._story(chapters))
        for owner in self._whole.owners():
            about = about_one(self._whole, owner, whole=True)
            kind = "character" if owner.is_character else "element"
            sheet = self._sheet(sheet_of(state, owner)) if owner.id in state.owners else ()
            known = {"aliases": owner.aliases, "secret": is_secret(owner.id)}
            yield self._note(owner.id, kind, about.name, known, [*self._about(about), *sheet])
        for it in self._threads:
            status = {"status": "resolved" if it.resolved_by else "open"}
            yield self._note(f"thread {it.entry}", "thread", it.question, status, self._thread(it))
        self._paths["index"] = say("about.book.index")
        yield self._note("index", "index", state.title or say("recap.heading.untitled"), {}, self._index())

    def _name(self, key: str, folder: str, name: str) -> None:
        """Some systems take two names that differ only in case for one."""
        first = path = f"{self._voice.say(f'about.book.{folder}')}/{file_name(name)}"
        copies = count(2)
        while path.casefold() in self._taken:
            path = f"{first} ({next(copies)})"
        self._taken.add(path.casefold())
        self._paths[key] = path

    def _note(
        self, key: str, kind: str, title: str, facts: Mapping[str, object], blocks: Iterable[str]
    ) -> tuple[str, str]:
        # JSON's values are YAML's too.
        known = {"type": kind, "title": title, **facts}
        front = "".join(f"{name}: {json.dumps(it, ensure_ascii=False)}\n" for name, it in known.items() if it)
        front = front.replace("[[", "[\\u005b")  # Obsidian finds links there too.
        text = "\n\n".join((f"---\n{front}---", f"# {_text(title)}", *blocks))
        return f"{self._paths[key]}.md", f"{text}\n"

    def _link(self, key: str, words: str = "") -> str:
        key = self._moment.state.revealed.get(key, key)
        if not (path := self._paths.get(key)):
            return _text(words)
        return f"[[{path}|{file_name(words) if words else path.partition('/')[2]}]]"

    def _prose(self, sentences: Iterable[Sentence]) -> str:
        """The first time that a paragraph names somebody, the name is a link."""
        linked: set[str] = set()
        return " ".join(self._with_links(sentence, linked) for sentence in sentences)

    def _with_links(self, sentence: Sentence, linked: set[str]) -> str:
        meant = (self._by_word.get(word, []) for word in re.findall(r"\w+", sentence.text))
        named = (*(its[0] for its in meant if len(its) == 1), *self._named_in([sentence]))
        ids = {self._voice.text(it): it.id for it in named}
        names = sorted((it for it in ids if it == file_name(it) == escaped(it)), key=len, reverse=True)

        def link(name: re.Match[str]) -> str:
            if ids[name[0]] in linked:
                return name[0]
            linked.add(ids[name[0]])
            return self._link(ids[name[0]], name[0])

        text, pattern = escaped(sentence.text), "|".join(map(re.escape, names))
        return re.sub(rf"(?<![\w\\])(?:{pattern})(?!\w)", link, text) if names else text

    def _named_in(self, sentences: Iterable[Sentence]) -> list[Handle]:
        return [it for told in sentences for entry in told.entries for it in self._named.get(entry, ())]

    def _story(self, chapters: list[Chapter]) -> Iterator[str]:
        passages = [it for chapter in chapters for it in chapter.passages]
        for passage in passages:
            if passage.title:
                yield f"## {_text(passage.title)}"
            if passage.kind in ("open", "resolved"):
                yield "\n".join(f"- {_text(it.text)} {self._to_thread(it, '→')}" for it in passage.sentences)
            else:
                yield self._prose(passage.sentences)
        named = self._named_in(it for passage in passages for it in passage.sentences)
        if links := self._links(dict.fromkeys(it for it in named if it.id in self._paths)):
            yield from (f"## {self._voice.say('about.names')}", links)

    def _to_thread(self, thread: Sentence, words: str) -> str:
        return self._link(f"thread {thread.entries[0]}", words)

    def _links(self, handles: Iterable[Handle]) -> str:
        return ", ".join(self._link(it.id, self._voice.text(it)) for it in handles)

    def _about(self, it: About) -> Iterator[str]:
        say = self._voice.say
        yield _text(it.what)
        seen = {"about.first_seen": it.first_seen, "about.last_seen": it.last_seen}
        facts = [say(key, where="· " + self._session(one.session)) for key, one in seen.items() if one]
        facts += [say(f"about.tie.{kind}", others=self._links(others)) for kind, others in it.ties.items()]
        facts += [f"{say('recap.label.open')}: {self._to_thread(one, one.text)}" for one in it.threads]
        yield "\n".join(f"- {fact}" for fact in facts)
        for part in it.sessions:
            yield f"## {self._session(part.session)}"
            if part.did:
                yield self._prose(part.did)
            yield from (f"> {_text(one.text)}" for one in part.said)
            if part.notes:
                yield f"*{say('about.notes')}:* {self._prose(part.notes)}"

    def _sheet(self, sheet: Sheet) -> Iterator[str]:
        text = self._voice.text
        if sheet.sections:
            yield f"## {self._voice.say('about.book.sheet')}"
        for section in sheet.sections:
            readings = (it for row in section.rows for it in (row.reading, *row.under_it))
            yield f"**{text(section.heading)}**"
            yield "\n".join("- " + _text(f"{text(it.part)}: {text(it.value)}") for it in readings)

    def _thread(self, it: ThreadStory) -> Iterator[str]:
        yield self._voice.say("about.book.opened", session=self._session(it.session))
        if it.resolved_by:
            yield self._voice.say("about.book.answered", session=self._session(it.resolved_in))
        if it.answer:
            yield _text(it.answer)

    def _session(self, number: int | None) -> str:
        words = self._voice.say("page.one_session" if number else "about.outside", session=number)
        return self._link(f"session {number}", words)

    def _index(self) -> Iterator[str]:
        folders: dict[str, list[str]] = {}
        for key, path in self._paths.items():
            if "/" in path:
                folders.setdefault(path.partition("/")[0], []).append(f"- {self._link(key)}")
        for folder, links in folders.items():
            yield from (f"## {folder}", "\n".join(links))
        for chapter in self._chapters[None]:
            yield f"## {_text(chapter.heading)}"
            yield from (self._prose(it.sentences) for it in chapter.passages)


def _text(words: str) -> str:
    return escaped(words.replace("\n", " "))
