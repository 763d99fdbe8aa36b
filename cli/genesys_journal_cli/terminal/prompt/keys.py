"""What Tab and Ctrl-C do, the key that picks a choice, and what was typed ahead."""

from collections.abc import Callable, Iterator

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from genesys_journal.guidance import completion
from .. import cut

_WIDEST_NAME = 44
_ENTER = (Keys.ControlM, Keys.ControlJ)


class Menu(Completer):
    def __init__(self, offers: Callable[[str], list[completion.Completion]]) -> None:
        self._offers = offers

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.current_line_before_cursor
        for index, offer in enumerate(self._offers(text)):
            shown, style = cut(offer.display, _WIDEST_NAME), "" if index else "bold"
            yield Completion(offer.replacement, offer.start - len(text), shown, offer.note, style)


def bindings(menu: Menu, example: Callable[[], str]) -> KeyBindings:
    keys = KeyBindings()
    completed: Document | None = None

    @keys.add("tab", filter=~is_searching)
    def take_the_suggestion(event: KeyPressEvent) -> None:
        nonlocal completed
        buffer = event.current_buffer
        state = buffer.complete_state
        chosen = state.current_completion if state else None
        if not buffer.text and example():
            buffer.insert_text(example(), fire_event=False)
        elif not buffer.text and not state:
            buffer.start_completion()
        # Worked out now, since the menu on the screen lags behind a quick typist.
        elif chosen := chosen or next(menu.get_completions(buffer.document, CompleteEvent()), None):
            buffer.apply_completion(chosen)
            completed = buffer.document

    def type_a_mark(event: KeyPressEvent) -> None:
        """After Tab, a mark that it has just added is not doubled, and a space that it added gives way."""
        buffer = event.current_buffer
        before = buffer.document.text_before_cursor
        if buffer.document == completed:
            if before.endswith((event.data, f"{event.data} ")):
                return
            if before.endswith(" "):
                buffer.delete_before_cursor()
        buffer.insert_text(event.data)

    for mark in ",.:= ":
        keys.add(mark, filter=~is_searching)(type_a_mark)

    @keys.add("c-c", filter=~is_searching)
    def clear_the_line(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        buffer.cancel_completion()
        buffer.document = Document()

    return keys


def picked(invitation: str, main: PromptSession[str]) -> str:
    """Waits for one key. Keys that were typed before the question was shown never answer it."""
    if early := _pressed(main.input):
        store_typeahead(main.input, early)
        return ""
    keys = KeyBindings()

    @keys.add(Keys.Any)
    @keys.add(Keys.Escape, eager=True)
    @keys.add(Keys.ControlC, eager=True)
    def answer(event: KeyPressEvent) -> None:
        if event.data.isalpha():  # It starts the next line.
            store_typeahead(main.input, event.key_sequence)
        event.app.exit(result=event.data)

    layout = Layout(Window(FormattedTextControl([("dim", f"    {invitation}")]), wrap_lines=True))
    app = Application[str](
        layout, key_bindings=keys, erase_when_done=True, input=main.input, output=main.output
    )
    return app.run()


def typed_ahead(source: Input) -> str:
    """The rest of a paste, in a terminal that sends one as keys. It must not land inside a refused line."""
    pressed = _pressed(source)
    if any(isinstance(press.key, Keys) and press.key not in _ENTER for press in pressed):
        store_typeahead(source, pressed)
        return ""
    return "".join("\n" if press.key in _ENTER else press.data for press in pressed)


def _pressed(source: Input) -> list[KeyPress]:
    return [it for it in (*get_typeahead(source), *source.read_keys()) if it.key != Keys.CPRResponse]
