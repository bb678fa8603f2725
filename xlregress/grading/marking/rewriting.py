"""Changes the function calls and comparisons in a formula, and leaves the rest as written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from formualizer import Token, TokenizerError, tokenize

from xlregress.declare.catalogue import worksheet_functions

_ORDERINGS = {"<", ">", "<=", ">="}


@dataclass(frozen=True)
class Call:
    """`arguments` are already rewritten. `table` is the first, as written, if that is one call.

    A `doubled` call stands beside a `2*`, or within something that does.
    """

    name: str
    arguments: tuple[str, ...]
    table: "Call | None" = None
    doubled: bool = False
    squared: bool = False

    def __str__(self) -> str:
        return f"{self.name}({','.join(self.arguments)})"

    @property
    def parameters(self) -> list[str]:
        """Their names, if this is an xlregress function."""
        function = worksheet_functions().get(self.name)
        return [argument.name for argument in function.arguments] if function else []

    def get(self, parameter: int | str, default: str = "") -> str:
        at = self._position(parameter)
        return (self.arguments[at] if at < len(self.arguments) else "") or default

    def word(self, parameter: int | str) -> str:
        """An argument that is typed into the formula, without its quotes."""
        return self.get(parameter).strip('" ').lower()

    def having(self, parameter: int | str, text: str) -> "Call":
        at = self._position(parameter)
        padded = self.arguments + ("",) * (at - len(self.arguments))
        return replace(self, arguments=(*padded[:at], text, *padded[at + 1 :]))

    def named(self, name: str) -> "Call":
        return replace(self, name=name)

    def _position(self, parameter: int | str) -> int:
        return parameter if isinstance(parameter, int) else self.parameters.index(parameter)


class _Group(NamedTuple):
    """What stands in brackets, cut at its commas."""

    opening: str
    parts: list[list["str | _Group"]]


@dataclass(eq=False)
class Rewrite:
    """`of_call` gives a call's replacement, or None. `applied` says that a formula has changed."""

    of_call: Callable[[Call], Call | str | None]
    of_comparison: Callable[[str, str, str], str] | None = None
    applied: bool = field(default=False, init=False)

    def __call__(self, formula: str) -> str:
        body = formula.removeprefix("=")
        try:
            (pieces, *_) = _parts(iter(tokenize(f"={body}")))
        except TokenizerError:
            return formula
        earlier, self.applied = self.applied, False
        changed = formula.removesuffix(body) + self._text(pieces, doubled=False)
        result = changed if self.applied else formula
        self.applied |= earlier
        return result

    def _text(self, pieces: list[str | _Group], doubled: bool) -> str:
        texts = []
        for at, piece in enumerate(pieces):
            if isinstance(piece, str):
                texts.append(piece)
            else:
                before, after = _solid(pieces[:at])[-2:], _solid(pieces[at + 1 :])[:2]
                twice = doubled or before == ["2", "*"] or after == ["*", "2"]
                texts.append(self._group(piece, twice, squared=after == ["^", "2"]))
        signs = [at for at, text in enumerate(texts) if text in _ORDERINGS]
        if self.of_comparison is None or len(signs) != 1:
            return "".join(texts).strip()
        self.applied, at = True, signs[0]
        return self.of_comparison("".join(texts[:at]), texts[at], "".join(texts[at + 1 :]))

    def _group(self, group: _Group, doubled: bool, squared: bool) -> str:
        arguments = tuple(self._text(part, doubled) for part in group.parts)
        call = Call(group.opening[:-1].upper(), arguments, _table(group), doubled, squared)
        if not call.name or (changed := self.of_call(call)) is None:
            return f"{group.opening}{','.join(arguments)})"
        self.applied = True
        return str(changed) if isinstance(changed, Call) else f"({changed})"


def _parts(tokens: Iterator[Token]) -> list[list[str | _Group]]:
    """Reads as far as the closing bracket."""
    parts: list[list[str | _Group]] = [[]]
    braces = 0
    for token in tokens:
        kind, role = str(token.token_type), str(token.subtype)
        braces += (kind == "Array") * (1 if role == "Open" else -1)
        if kind in ("Func", "Paren"):
            if role == "Close":
                break
            parts[-1].append(_Group(token.value, _parts(tokens)))
        elif kind == "Sep" and not braces:
            parts.append([])
        else:
            parts[-1].append(token.value)
    return parts


def _solid(pieces: list[str | _Group]) -> list[str | _Group]:
    return [piece for piece in pieces if isinstance(piece, _Group) or piece.strip()]


def _written(pieces: list[str | _Group]) -> str:
    return "".join(
        piece
        if isinstance(piece, str)
        else f"{piece.opening}{','.join(map(_written, piece.parts))})"
        for piece in pieces
    ).strip()


def _table(group: _Group) -> Call | None:
    match _solid(group.parts[0]):
        case [_Group(opening, parts)]:
            return Call(opening[:-1].upper(), tuple(map(_written, parts)))
    return None
