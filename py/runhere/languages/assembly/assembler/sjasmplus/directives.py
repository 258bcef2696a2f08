"""sjasmplus's directives, other than those that steer the flow."""

from collections.abc import Callable
from functools import partial

from runhere.languages.assembly.assembler import directives
from runhere.languages.assembly.assembler.numbers import WORD, Number, as_word
from runhere.languages.assembly.assembler.sjasmplus import checks, data, saving
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.assembler.sjasmplus.instructions import Options, instructions_of
from runhere.languages.assembly.syntax import sjasmplus
from runhere.languages.assembly.syntax.errors import FatalError
from runhere.languages.assembly.syntax.statements import Statement

_DEVICES = ("zxspectrum48", "none")
_REFUSED_OPTIONS = ("--zxnext", "--dirbol", "--i8080", "--lr35902")
_REFUSED_SYNTAX = frozenset("BM")  # which change what `(5)` and `m` mean


def _instruction(context: SjasmplusContext, statement: Statement) -> None:
    for instruction in instructions_of(statement, context.options):
        directives.place(context, instruction)
        context.mark_address()


def _assign(context: SjasmplusContext, statement: Statement) -> None:
    """`=` or DEFL. The value is worked out at once, so that a loop makes no long chain of them."""
    name, number = directives.name_before(statement), None
    try:
        number = context.number_now(statement.parts(1, 1)[0])
    finally:
        context.symbols.define(context.row, name, number or Number(0), "defl")


def _address_in(context: SjasmplusContext, statement: Statement) -> int:
    address, *page = statement.parts(1, 2)
    if page:
        name = statement.operation.upper()
        raise statement.error(f"{name} with a page is not supported: {sjasmplus.REFUSED['page']}")
    return context.now(address, as_word, context.address & WORD)


def _origin(context: SjasmplusContext, statement: Statement) -> None:
    """ORG. Inside DISP it changes only the address at which the code will run."""
    if context.displacement is None:
        context.output.move(context.row, _address_in(context, statement))
    else:
        context.displacement = _address_in(context, statement) - context.output.address


def _displace(context: SjasmplusContext, statement: Statement) -> None:
    """DISP: what follows is put here, but made to run at another address."""
    if context.displacement is not None:
        raise statement.error("this is inside another DISP: put ENT before it")
    context.displacement = _address_in(context, statement) - context.output.address


def _end_displacement(context: SjasmplusContext, statement: Statement) -> None:
    if context.displacement is None:
        raise statement.error(f"this {statement.operation.upper()} has no DISP")
    context.displacement = None


def _space(context: SjasmplusContext, statement: Statement) -> None:
    context.output.add(context.row, "bytes", *data.space(context, statement))


def _align(context: SjasmplusContext, statement: Statement) -> None:
    context.output.add(context.row, "bytes", *data.alignment(context, statement, context.address))


def _module(context: SjasmplusContext, statement: Statement) -> None:
    context.symbols.open_module(context.row, statement.name_in(statement.parts(1, 1)[0]))


def _end_module(context: SjasmplusContext, statement: Statement) -> None:
    if not context.symbols.modules:
        raise statement.error(f"this {statement.operation.upper()} has no MODULE")
    context.symbols.close_module()


def _device(_context: SjasmplusContext, statement: Statement, /) -> None:
    name = statement.name_in(statement.parts(1, 2)[0])
    if name.text.lower() not in _DEVICES:
        message = f"DEVICE {name.text[:40]} is not supported: this Spectrum is a ZXSPECTRUM48"
        raise FatalError(name.start, message)


def _refuse(_context: SjasmplusContext, statement: Statement, /) -> None:
    """What follows such a directive may be no assembly at all, so this error is the last."""
    word = statement.operation
    raise FatalError(statement.start, f"{word.upper()} is not supported: {sjasmplus.REFUSED[word]}")


def _options(context: SjasmplusContext, statement: Statement) -> None:
    """OPT. The options that only ask for warnings, or shape a listing, are passed over."""
    for option in statement.written(statement.rest, None).split():
        name, _, letters = option.partition("=")
        match name.lower():
            case "push":
                context.pushed_options.append(context.options)
            case "pop" if context.pushed_options:
                context.options = context.pushed_options.pop()
            case "reset":
                context.options = Options()
            case "--reversepop":
                context.options = context.options._replace(reverse_pop=True)
            case "--syntax" if refused := min(_REFUSED_SYNTAX.intersection(letters), default=""):
                raise statement.error(f"OPT --syntax={refused} is not supported")
            case "--syntax":
                context.options = context.options._replace(
                    double_commas=context.options.double_commas or "a" in letters,
                    whole_words=context.options.whole_words or "s" in letters,
                )
            case refused if refused in _REFUSED_OPTIONS:
                raise statement.error(f"OPT {refused} is not supported")
    context.budget.spend(statement, 0, len(statement.text) // 8)
    context.defines.whole_words = context.options.whole_words


DIRECTIVES: dict[str, Callable[[SjasmplusContext, Statement], None]] = directives.by_name(
    (" ".join(sjasmplus.MNEMONICS), _instruction),
    ("equ", directives.define),
    ("= defl", _assign),
    ("org", _origin),
    ("disp phase textarea", _displace),
    ("ent unphase dephase endt", _end_displacement),
    ("db defb dm defm byte", directives.define_bytes),
    ("dw defw word", directives.define_words),
    ("d24", partial(data.define_long, size=3)),
    ("dd defd dword", partial(data.define_long, size=4)),
    ("dz dc abyte abytec abytez", data.define_text),
    ("dg defg", data.define_graphics),
    ("dh defh hex", data.define_hex),
    ("ds defs block", _space),
    ("align", _align),
    ("incbin binary insert", data.include_binary),
    ("module", _module),
    ("endmodule endmod", _end_module),
    ("define define+", lambda context, statement: context.defines.define(statement)),
    ("undefine", lambda context, statement: context.defines.undefine(statement)),
    ("device", _device),
    ("opt", _options),
    ("assert", checks.assertion),
    ("display", checks.display),
    (" ".join(sjasmplus.SAVING - {"output"}), saving.save),
    ("output", saving.output),
    (" ".join(sjasmplus.IGNORED), directives.ignore),
    (" ".join(sjasmplus.REFUSED), _refuse),
)
