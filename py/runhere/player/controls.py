"""The player's own buttons, its clock, and the picture and sound that go to the page."""

from runhere.core.beeper import SAMPLE_RATE
from runhere.core.monitor import WIDTH
from runhere.core.ula import ROM_END
from runhere.errors import RunHereError
from runhere.machine.files.programs import stem
from runhere.player.pace import FRAME
from runhere.player.runner import Runner
from runhere.player.view import Event, Part, View

# A program's first few frames show the white screen that it was loaded on, and would be a flash.
UNSHOWN_FRAMES = 10
# Waking up costs more than a frame does. So frames go in batches where the eye cannot tell:
BASIC_BATCH = 2  # while BASIC draws, which it does slowly
QUIET_BATCH = 5  # once there has been nothing to show or hear
QUIET = 60  # for this many milliseconds
HUSH = 2000  # milliseconds of silence, after which the sound card may rest


class Controls(Part):
    def __init__(self, view: View, runner: Runner) -> None:
        self.view, self.runner = view, runner
        self.muted = False
        self.sounded_at: float | None = None
        self.stirred_at = 0.0  # by a picture, a sound or a key
        self.page_visible = True
        self.in_view = {"player": True}  # by element

    def on_pause(self, event: Event) -> None:
        if self.runner.paused:
            self.runner.resume()
        else:
            self.runner.paused = True

    def on_mute(self, event: Event) -> None:
        self.muted = not self.muted

    def on_visibility(self, event: Event) -> None:
        self.page_visible = event["visible"]

    def on_intersection(self, event: Event) -> None:
        self.in_view[event["id"]] = event["visible"]

    def on_keep_tape(self, event: Event) -> None:
        self._download("saved.tap")

    def on_keep_state(self, event: Event) -> None:
        self._download(f"{stem(self.runner.name) or 'spectrum'}.szx")

    def _download(self, name: str) -> None:
        from runhere.machine.files.saving import writer_for

        try:
            self.view.effect("download", name, writer_for(name)(self.runner.machine))
        except RunHereError as error:
            self.runner.notice = f"Nothing was downloaded, since {error}."

    def on_tick(self, event: Event) -> None:
        runner, frames = self.runner, self.runner.machine.sound
        if runner.state != "running":
            return
        runner.advance(event["now"])
        while frames and runner.pace.next_sample is None and not frames[0].strip(b"\0"):
            frames.popleft()  # silence ahead of a new sound would only make it late
        samples = b"".join(frames)
        frames.clear()
        if samples.strip(b"\0") and not self.muted and event["audio"] is not None:
            start = runner.pace.schedule(len(samples) // 2, event["audio"])
            self.view.effect("sound", [start, SAMPLE_RATE], samples)
            self.sounded_at = event["now"]
        elif samples:
            runner.pace.next_sample = None

    def refresh(self, now: float) -> None:
        view, runner, machine = self.view, self.runner, self.runner.machine
        runner.unseen = not (self.page_visible and any(self.in_view.values()))
        if runner.state != "ready":  # until then the page itself knows whether it was pressed
            view.set("player", "@data-state", runner.state)
        view.text("fault", runner.fault)
        view.text("notice", self._tape_news() or runner.notice)
        view.text("pause-label", "Resume" if runner.paused else "Pause")
        view.set("pause", "@data-paused", "" if runner.paused else None)
        view.pressed("mute", self.muted)
        view.show("keep-tape", machine.saved)
        view.set("keep-state", "disabled", not runner.runs)
        begun = machine.frames >= UNSHOWN_FRAMES or runner.paused or runner.slow
        if runner.runs and begun and not machine.deck.playing and machine.computer.draw():
            monitor = machine.computer.monitor
            rows = monitor.pixels[monitor.top * WIDTH : monitor.bottom * WIDTH]
            view.effect("picture", monitor.top, bytes(rows))
            self.stirred_at = now
        self._keep_time(now)

    def _batch(self, now: float) -> int:
        runner, machine = self.runner, self.runner.machine
        played = runner.steered or machine.keyboard.fingers or self.sounded_at == now
        if played or runner.slow or machine.deck.playing:
            self.stirred_at = now
            return 1
        if now - self.stirred_at > QUIET and not machine.keyboard.unseen:
            return QUIET_BATCH
        return BASIC_BATCH if machine.cpu.pc < ROM_END else 1

    def _keep_time(self, now: float) -> None:
        view, pace = self.view, self.runner.pace
        if self.runner.state != "running":
            pace.stop()
        elif pace.due is None:
            view.wake_at(now)
            self.stirred_at = now
        else:
            view.wake_at(pace.due + (self._batch(now) - 1) * FRAME)
        if self.sounded_at is not None and now >= self.sounded_at + HUSH:
            self.sounded_at = None
            view.effect("hush", None)
        elif self.sounded_at is not None:
            view.wake_at(self.sounded_at + HUSH)

    def _tape_news(self) -> str:
        deck = self.runner.machine.deck
        if deck.playing:
            return f"Playing the tape: block {deck.position + 1} of {len(deck.blocks)}."
        starved = self.runner.machine.starved
        return "LOAD is waiting, but the tape has ended. Escape stops it." if starved else ""
