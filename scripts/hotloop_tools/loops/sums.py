"""Integers as sums of multiples of values that are not known."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Term:
    kind: Literal["register", "memory", "symbol", "product", "other"]
    name: object = None
    inputs: tuple["Sum", ...] = ()


@dataclass(frozen=True)
class Sum:
    constant: int = 0
    terms: frozenset[tuple[Term, int]] = frozenset()

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        terms = dict(self.terms)
        for term, factor in other.terms:
            terms[term] = terms.get(term, 0) + times * factor
        kept = frozenset(item for item in terms.items() if item[1])
        return Sum(self.constant + times * other.constant, kept)

    def scaled(self, factor: int) -> "Sum":
        return Sum().plus(self, factor)

    def times(self, other: "Sum") -> "Sum":
        if self.terms and other.terms:
            return just(Term("product", None, (self, other)))
        return self.scaled(other.constant) if self.terms else other.scaled(self.constant)


def just(term: Term) -> Sum:
    return Sum(0, frozenset([(term, 1)]))


def signed(value: int, bits: int = 64) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
