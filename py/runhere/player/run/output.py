"""The picture and sound that go to the page, and when the page should next wake us for them."""

from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.monitor import WIDTH
from runhere.hardware.ula import ROM_END
from runhere.machine.engine.engines import for_page
from runhere.messages import translate
from runhere.player.emulator.pace import FRAME
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Hush, Mute, Picture, Sound, TakeOver, Tick
from runhere.player.workspace import Workspace

# A program's first few frames show the white screen that it was loaded on, and would be a flash.
UNSHOWN_FRAMES = 10
# Waking up costs more than a frame does. So frames go in batches where the eye cannot tell:
BASIC_BATCH = 2  # while BASIC draws, which it does slowly
QUIET_BATCH = 5  # once there has been nothing to show or hear
QUIET = 60  # for this many milliseconds. The emulator may then sleep for longer still.
HUSH = 2000  # milliseconds of silence, after which the sound card may rest


class OutputPanel(Panel):
    """Sends the picture and the sound to the page, and schedules the next tick."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser, self.machine = workspace.browser, workspace.emulator.machine
        self.muted = False
        self._sounded_at: float | None = None
        self._active_at = 0.0  # the last picture, sound or key
        self._batch = 1
        self._ticked = False  # the event that is being answered is a tick

    def handle(self, event: Event) -> None:
        self._ticked = isinstance(event, Tick)
        match event:
            case Tick() if self.workspace.state == "running":
                audio = None if self.muted else self.browser.moment.audio
                if sound := self.emulator.take_sound(audio):
                    self.browser.ask(Sound(sound[0], SAMPLE_RATE, sound[1]))
                    self._sounded_at = self.browser.now
            case Mute():
                self.muted = not self.muted
                self.browser.announce(translate("sound_off" if self.muted else "sound_on"))
            case TakeOver():
                self.muted = event.muted
                self._sounded_at = self.browser.now if event.sounded else None

    def observe(self) -> None:
        emulator, machine, now = self.emulator, self.machine, self.browser.now
        begun = machine.frames >= UNSHOWN_FRAMES or emulator.paused or emulator.slow
        if emulator.runs and begun and not machine.deck.playing and machine.computer.draw():
            monitor = machine.computer.monitor
            rows = for_page(monitor.pixels, monitor.top * WIDTH, monitor.bottom * WIDTH)
            self.browser.ask(Picture(monitor.top, rows))
            self._active_at = now
        if self._sounded_at is not None and now >= self._sounded_at + HUSH:
            self._sounded_at = None
            self.browser.ask(Hush())
        urgent = emulator.input.held or self._sounded_at == now or emulator.pace.due is None
        if urgent or emulator.slow or emulator.is_hurrying or machine.deck.playing:
            self._active_at, self._batch = now, 1
            return
        is_quiet = now - self._active_at > QUIET
        if begun and self._ticked and (is_quiet or machine.waiting):
            emulator.sleep()
        if is_quiet and not machine.keyboard.unseen:
            self._batch = QUIET_BATCH
        else:
            self._batch = BASIC_BATCH if machine.cpu.pc < ROM_END else 1

    def draw(self, view: View) -> None:
        view.aria("mute", "pressed", self.muted)
        if self.workspace.state == "running":
            pace = self.emulator.pace
            put_off = max(self._batch - 1, pace.quiet)
            view.wake_at(self.browser.now if pace.due is None else pace.due + put_off * FRAME)
        if self._sounded_at is not None:
            view.wake_at(self._sounded_at + HUSH)
