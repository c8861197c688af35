"""A lesson in a terminal or from a pipe: it prints each question, and reads the answers a line at a time."""

import sys
import textwrap
import threading
from contextlib import suppress
from functools import partial

from companion.base.errors import BadInput, printable, quoted
from companion.base.phrase import Phrase, phrase
from companion.base.text import MAX_BYTES, decode
from companion.engine.moves import Refusal
from companion.outputs.events import Cue, Event, Trouble
from companion.outputs.text import Warnings
from companion.station.board_lesson import SAVE, Lesson
from companion.station.station import Station
from hw.events import PICTURE_BUTTONS

_WIDTH = 100
_MOST_NUMBERS = 25


class TypedLesson(Warnings):
    """A person may try an answer again. A script's later answers would go to the wrong questions, so it is refused."""

    def __init__(self, station: Station, lesson: Lesson, *, has_buttons: bool) -> None:
        self.fault: BadInput | None = None
        self._station = station
        self._lesson = lesson
        self._has_buttons = has_buttons
        self._is_person = sys.stdin is not None and sys.stdin.isatty()
        self._shown = 0
        self._is_answering = False
        self._answered = threading.Semaphore(0)

    def begin(self) -> None:
        self._print(phrase("teach.typing"))
        self._station.add_output(self)
        self._station.attend(self._lesson)
        threading.Thread(target=self._read, name="stdin", daemon=True).start()

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self._tell(event)
        elif isinstance(event, Trouble):
            self._warn(event.message)

    def _tell(self, cue: Cue) -> None:
        if self._lesson.question is None or (self._shown == self._lesson.step and not self._is_answering):
            self._print(*cue.say)
        elif not self._is_answering:
            self._ask()

    def _warn(self, message: str) -> None:
        if self._is_answering and not self._is_person:
            self.fault = BadInput(message)
        else:
            super().follow(Trouble(message))

    def _ask(self) -> None:
        view, self._shown = self._lesson.asked(), self._lesson.step
        for line in (*view["result"]["doubts"], *view["result"]["heard"]) if view["result"] else ():
            print(textwrap.fill(printable(line), _WIDTH))
        options = []
        for option in view["options"]:
            key = option["button"] if option["button"] in PICTURE_BUTTONS else option["value"]
            options.append(key if key.casefold() == option["label"].casefold() else f"{key} ({option['label']})")
        if len(numbers := [each for each in options if each.isdigit()]) > _MOST_NUMBERS:
            options = [f"{numbers[0]} to {numbers[-1]}", *(each for each in options if not each.isdigit())]
        print(f"\n{textwrap.fill(printable(view['ask']), _WIDTH)}")
        if options:
            print(textwrap.fill(printable(", ".join(options)), _WIDTH, initial_indent="  ", subsequent_indent="  "))
        print("> ", end="" if self._is_person else "\n", flush=True)

    def _print(self, *phrases: Phrase) -> None:
        print(textwrap.fill(printable(self._station.book.say_all(phrases)), _WIDTH), flush=True)

    def _read(self) -> None:
        loop = self._station.loop
        # Python cannot exit cleanly while a thread is blocked in `sys.stdin` itself.
        with suppress(OSError, AttributeError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            if self._is_person:
                lines = iter(partial(stream.readline, MAX_BYTES), b"")
            else:
                lines = iter([stream.read(MAX_BYTES + 1)])
            for chunk in lines:
                loop.post(partial(self._take, chunk))
                self._answered.acquire()
        loop.post(self._ended)

    def _take(self, chunk: bytes) -> None:
        self._is_answering = True
        try:
            if len(chunk) > MAX_BYTES:
                raise BadInput(f"standard input: it is over the limit of {MAX_BYTES:,} bytes")
            for number, line in enumerate(decode(chunk, "standard input").split("\n"), 1):
                if line.strip() and self._lesson.question and not self.fault:
                    self._take_line(number, line.strip())
        except BadInput as error:
            self._warn(str(error))
        if not (self._is_person or self.fault) and self._lesson.question and self._lesson.asked()["result"]:
            # Nobody is there to agree with it.
            self._ask()
            self._lesson.answer(SAVE)
        self._is_answering = False
        if self.fault:
            self._lesson.abandon()
        elif self._lesson.question and self._is_person:
            self._ask()
        self._answered.release()

    def _take_line(self, number: int, line: str) -> None:
        for text in self._answers_in(line):
            try:
                self._answer(text)
            except Refusal as refusal:
                where = "" if self._is_person else f"standard input, line {number}: "
                raise BadInput(f"{where}{quoted(text)}: {self._station.book.say(refusal.phrase)}") from refusal
            if self._lesson.question is None or self.fault:
                return

    def _answers_in(self, line: str) -> list[str]:
        """A line is one answer, unless it starts like a list of them."""
        view, words = self._lesson.asked(), line.replace(",", " ").split()
        known = {(option[key] or "").casefold() for option in view["options"] for key in ("value", "label", "button")}
        # A name may well start with a word that is a choice too.
        opening = {word.casefold() for word in words[: 2 if view["typed"] else 1]}
        return words if words and line.casefold() not in known and opening <= known | {"undo"} else [line]

    def _answer(self, text: str) -> None:
        question, word = self._lesson.question, text.casefold()
        if word == "undo":
            self._lesson.undo()
        elif word == "quit":
            self._lesson.abandon()
        elif question and word in PICTURE_BUTTONS and word not in question.options:
            self._lesson.answer(question.buttons.get(word, text))
        else:
            self._lesson.answer(text)

    def _ended(self) -> None:
        if self._lesson.question is None or (self._has_buttons and not self._is_person):
            return
        if not self._is_person:
            asked = self._lesson.asked()["ask"]
            self.fault = BadInput(f"standard input: it ended with nothing saved. The next question was: {asked}")
        self._lesson.abandon()
