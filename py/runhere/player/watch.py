"""Watching a program: its running statement, variables, GO SUBs and DATA; stepping and rewinding.

All of it is read from the ROM's own state, and none of it while the panel is closed.
"""

from html import escape

from runhere.basic.numbers import show
from runhere.basic.program import LAST_LINE
from runhere.basic.variables import Value, Variable
from runhere.core.timing import FRAMES_PER_SECOND
from runhere.machine.rom48 import interpreter
from runhere.player.listing import Listing
from runhere.player.view import Event, Part

LOOK_EVERY = 200  # milliseconds, at full speed
MOST_ROWS, MOST_RETURNS, LONGEST_VALUE = 200, 12, 200


def value_text(value: Value, room: int = LONGEST_VALUE) -> str:
    if isinstance(value, str):
        return f'"{value[:room]}{"…" * (len(value) > room)}"'
    if not isinstance(value, list):
        return show(value)
    shown: list[str] = []
    for item in value:
        shown.append(value_text(item, room) if room > 0 else "…")
        if room <= 0:
            break
        room -= len(shown[-1]) + 2
    return f"[{', '.join(shown)}]"


def row_html(variable: Variable, changed: bool) -> str:
    text = escape(value_text(variable.value))
    if changed:
        text = f'<mark>{text}</mark><span class="unseen"> (just changed)</span>'
    if loop := variable.loop:
        text += (
            f" <small>FOR … TO {show(loop.limit)} STEP {show(loop.step)},"
            f" at {loop.line}:{loop.statement - 1}</small>"
        )
    return f'<tr><th scope="row">{escape(variable.name)}</th><td>{text}</td></tr>'


class Watch(Part):
    def __init__(self, listing: Listing) -> None:
        self.listing, self.view, self.runner = listing, listing.view, listing.runner
        self.open = False
        self.looked_at = -float("inf")
        self.clock = -1  # the machine's, at the last look
        self.values: dict[str, Value] = {}
        self.changed: set[str] = set()
        self.news = ""

    def on_watch(self, event: Event) -> None:
        self.open = not self.open
        if not self.open:
            self.runner.slow = self.runner.stepping = False
            self.runner.breakpoints.clear()
            for name in ("running", "next", "breakpoint"):
                self.listing.mark(name, set())

    def on_step(self, event: Event) -> None:
        self.news = ""
        if self.runner.runs:
            self.runner.step()
            if self.runner.stepping and self.runner.machine.waiting:
                self.view.do("screen", "focus")
        else:
            self.runner.start()
            self.runner.paused = True

    def on_step_back(self, event: Event) -> None:
        moved = self.runner.runs and self.runner.step_back()
        self.news = "" if moved else "No earlier statement is remembered. "

    def on_slow(self, event: Event) -> None:
        self.runner.slow = not self.runner.slow
        if self.runner.runs:
            self.runner.resume()
            self.runner.pace.stop()
        else:
            self.runner.start()

    def on_rewind(self, event: Event) -> None:
        """The slider counts frames back from the latest, so its value is 0 or less."""
        if self.runner.runs:
            self.runner.seek(self.runner.history.frames[1] + int(event["value"]))

    def on_breakpoint(self, event: Event) -> None:
        if self.open:
            self.runner.breakpoints ^= {int(event["value"])}
            self.view.do(
                "breakpoints", "value", " ".join(map(str, sorted(self.runner.breakpoints)))
            )

    def on_breakpoints(self, event: Event) -> None:
        words = event["value"].replace(",", " ").split()
        short = [word for word in words if len(word) <= len(str(LAST_LINE))]
        self.runner.breakpoints = {int(word) for word in short if word.isdecimal()}

    def refresh(self, now: float) -> None:
        view, runner = self.view, self.runner
        view.show("watch", self.open)
        view.set("watch-button", "@aria-expanded", str(self.open).lower())
        view.set("bench", "@data-watching", "" if self.open else None)
        if not self.open:
            return
        from runhere.player.markup import line_id

        view.pressed("slow", runner.slow)
        self.listing.mark("breakpoint", set(map(line_id, runner.breakpoints)))
        leisurely = runner.paused or runner.slow
        if runner.runs and (leisurely or now - self.looked_at >= LOOK_EVERY):
            self.looked_at = now
            self._show_place(follow=leisurely)
            self._show_past()
            if self.clock != runner.machine.clock:
                self.clock = runner.machine.clock
                self._show_variables(exact=leisurely)

    def _show_place(self, follow: bool) -> None:
        from runhere.basic.lister import data_item
        from runhere.player.markup import DATA_END, item_id, line_id, statement_id

        machine = self.runner.machine
        line, statement = machine.statement
        running = set() if machine.report else {line_id(line), statement_id(line, statement)}
        if self.listing.mark("running", running) and follow:
            self.view.do(line_id(line), "reveal")
        item = data_item(self.listing.program.lines, interpreter.data_offset(machine.memory))
        self.listing.mark("next", {item_id(*item[:2]) if item else DATA_END})
        self.view.text("next-data", f"in line {item[0]}" if item else "none is left")
        returns = [f"{line}:{statement}" for line, statement in interpreter.returns(machine.memory)]
        more = f" and {len(returns) - MOST_RETURNS:,} more" * (len(returns) > MOST_RETURNS)
        self.view.text("returns", " ← ".join(returns[:MOST_RETURNS]) + more or "empty")
        self.view.text("place", self._status())

    def _status(self) -> str:
        """This is read out, so it stays the same while the program runs."""
        runner, (line, statement) = self.runner, self.runner.machine.statement
        if runner.machine.report:
            return "The program has stopped."
        if runner.paused:
            return f"{self.news}Paused at line {line}, statement {statement}."
        return (
            f"Line {line} is waiting for you to type."
            if runner.stepping and runner.machine.waiting
            else "Running."
        )

    def _show_past(self) -> None:
        first, last = self.runner.history.frames
        back = last - self.runner.machine.frames
        self.view.set("rewind", "min", first - last)
        self.view.set("rewind", "value", -back)
        ago = f"{back / FRAMES_PER_SECOND:.1f} s ago" if back else "now"
        self.view.set("rewind", "@aria-valuetext", ago)
        self.view.text("ago", ago)

    def _show_variables(self, exact: bool) -> None:
        """At full speed a mark stays until something else changes, or the eye would miss it."""
        variables = interpreter.variables(self.runner.machine.memory)
        values = {each.name: each.value for each in variables}
        changed = {name for name, value in values.items() if self.values.get(name) != value}
        if changed or exact:
            self.changed = changed if self.values else set()
        self.values = values
        rows = [row_html(each, each.name in self.changed) for each in variables[:MOST_ROWS]]
        if len(variables) > MOST_ROWS:
            rows.append(f'<tr><td colspan="2">and {len(variables) - MOST_ROWS:,} more</td></tr>')
        self.view.set("variables", "innerHTML", "".join(rows))
