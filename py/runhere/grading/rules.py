"""Rules about an exercise's program itself. They look at it as parsed, and run nothing."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from runhere.grading.model import Mismatch
from runhere.hardware.charset import text
from runhere.languages.basic.syntax.lexemes import lexemes
from runhere.languages.basic.tape import basic_in
from runhere.languages.endings import AssembledTape
from runhere.machine.rom48.program import BasicProgram
from runhere.machine.tapes import Loadable
from runhere.messages import translate

KINDS = ("requires", "forbids", "locked", "max_bytes")  # the settings that give rules
OPERATORS = ("+", "-", "*", "/", "↑")  # which a rule about BASIC may name, as it does a keyword


class Rule(NamedTuple):
    """One thing that must be true of a program, which gets a verdict of its own."""

    kind: str  # one of KINDS
    subject: Any  # a keyword or mnemonic, a number of bytes, or the locked lines as they are listed
    lines: tuple[tuple[int, str], ...] = ()  # each locked line's number, and its essence
    is_of_rows: bool = False  # those are rows of assembly

    @property
    def name(self) -> str:
        """The rule as the learner is told it beforehand."""
        match self.kind:
            case "requires":
                return translate("rule_requires", word=self.subject)
            case "forbids":
                return translate("rule_forbids", word=self.subject)
            case "locked":
                return translate("rule_locked", lines=self.subject)
        return translate("rule_max_bytes", most=f"{self.subject:,}")


def rule_mismatches(rule: Rule, program: Loadable) -> Iterator[Mismatch]:
    """A mismatch if the program breaks the rule."""
    message = ""
    if rule.kind == "requires" and rule.subject not in words_in(program):
        message = translate("word_missing", word=rule.subject)
    elif rule.kind == "forbids" and rule.subject in words_in(program):
        message = translate("word_unwanted", word=rule.subject)
    elif rule.kind == "locked" and (line := _first_changed(rule, program)) is not None:
        message = translate("locked_changed", line=line)
    elif rule.kind == "max_bytes" and (size := size_of(program)) > rule.subject:
        message = translate("too_many_bytes", size=f"{size:,}", most=f"{rule.subject:,}")
    if message:
        yield Mismatch(message, "", "", rule.kind)


def words_in(program: Loadable) -> set[str]:
    """The keywords and signs of a BASIC program, or the mnemonics of all that was assembled."""
    if not isinstance(program, AssembledTape):
        found = [each for line in _basic(program).lines for each in lexemes(line.body)]
        evaluated = (
            b for a, b in pairwise(found) if a.keyword in ("VAL", "VAL$") and b.kind == "string"
        )
        found += [each for string in evaluated for each in lexemes(string.data[1:-1])]
        signs = {text(each.data) for each in found if each.kind == "sign"}
        return {each.keyword for each in found if each.keyword} | signs
    from runhere.languages.assembly.assembler import disassembler  # noqa: PLC0415 (it is slow)

    code = program.code
    return {
        instruction.form.mnemonic
        for chunk in code.chunks
        if chunk.kind == "instruction"
        for instruction in disassembler.instructions(code.bytes_of(chunk), chunk.address)
        if instruction.form
    }


def size_of(program: Loadable) -> int:
    """The bytes that a program's lines take in memory, or that its source makes."""
    if isinstance(program, AssembledTape):
        return sum(chunk.size for chunk in program.code.chunks)
    return len(_basic(program).to_bytes())


def essences(program: Loadable) -> dict[int, str]:
    """Each line without its spacing, by its number, or for assembly by its row's."""
    if isinstance(program, AssembledTape):
        return {line.number: row_essence(line.text) for line in program.code.lines}
    return {
        line.number: b"".join(
            each.data
            for each in lexemes(line.body)
            if each.kind != "hidden" and not each.is_skipped
        ).hex()
        for line in _basic(program).lines
    }


def row_essence(row: str) -> str:
    """A row of assembly without its spacing or its comment."""
    from runhere.languages.assembly.syntax.rows import essence_of  # noqa: PLC0415 (it is slow)

    return essence_of(row)


def is_locked(rule: Rule, row: str, number_of: Callable[[str], int | None]) -> bool:
    """Whether a row in the editor is one that the rule locks."""
    if not rule.is_of_rows:
        return any(number == number_of(row) for number, _ in rule.lines)
    return any(essence == row_essence(row) for _, essence in rule.lines)


def _first_changed(rule: Rule, program: Loadable) -> int | None:
    """Rows of assembly may move, since they have no numbers, but must keep their order."""
    now = essences(program)
    if isinstance(program, AssembledTape):
        rows = iter(now.values())
        return next((number for number, essence in rule.lines if essence not in rows), None)
    return next((number for number, essence in rule.lines if now.get(number) != essence), None)


def _basic(program: Loadable) -> BasicProgram:
    return basic_in(program) or BasicProgram(())
