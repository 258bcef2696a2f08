"""Pasmo's macros, whose arguments are put in token by token."""

from collections.abc import Sequence
from dataclasses import dataclass

from runhere.languages.assembly.assembler.budget import Budget
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.pasmo import name_token, statement_from
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, Tokens, is_sign


@dataclass
class Arguments:
    """The parameters of one use of a macro or one turn of IRP, and the tokens given for them."""

    names: list[str]
    values: list[Tokens]
    of_macro: bool  # False if they are IRP's


def filled_in(statement: Statement, layers: Sequence[Arguments], budget: Budget) -> Statement:
    """The statement with arguments in place of parameters.

    An argument takes its parameter's columns, so that an error in it is shown there.
    """
    tokens = statement.tokens
    for layer in layers:
        given = dict.fromkeys(layer.names, ()) | dict(zip(layer.names, layer.values, strict=False))
        budget.spend(statement, 0, len(given) // 16)
        filled: list[Token] = []
        for token in tokens:
            if token.kind == "name" and token.text in given:
                budget.spend(statement, 0, len(given[token.text]))
                filled += (Token(*each[:2], *token[2:4], each.value) for each in given[token.text])
            else:
                filled.append(token)
        tokens = filled
    tokens = _pasted(tokens)
    return statement if tokens == statement.tokens else statement_from(statement.text, tokens)


def _pasted(tokens: Tokens) -> Tokens:
    """`a##b` is `ab`. A number joins as four hexadecimal digits."""
    found: list[Token] = []
    rest = iter(tokens)
    for token in rest:
        if not is_sign(token, "##"):
            found.append(token)
            continue
        if not (found and (right := next(rest, None))):
            raise SourceError(token.start, "## needs a name on each side")
        left = found.pop()
        text = "".join(
            f"{it.value:04X}" if it.kind == "number" else it.text for it in (left, right)
        )
        found.append(name_token(text[:1000], left.start, right.end))
    return found
