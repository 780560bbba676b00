"""`Spans`: many short texts in one buffer, so that a large file needs no Python object per cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array

_BLOCK = 2**12


def utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


@dataclass(frozen=True, eq=False)
class Spans:
    """An array of texts: each is `data[start:end]`, and at least one byte follows it."""

    data: bytes
    starts: Array
    ends: Array

    @staticmethod
    def of(texts: Sequence[str]) -> Spans:
        joined = "\t".join(texts) + "\t"
        lengths = np.fromiter(map(len, texts if joined.isascii() else map(utf8, texts)), np.intp, len(texts))
        ends = np.cumsum(lengths + 1) - 1
        return Spans(utf8(joined), ends - lengths, ends)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.starts.shape

    @property
    def T(self) -> Spans:
        return Spans(self.data, self.starts.T, self.ends.T)

    def reshape(self, *shape: int) -> Spans:
        return Spans(self.data, self.starts.reshape(shape), self.ends.reshape(shape))

    def __getitem__(self, index: Any) -> Spans:
        return Spans(self.data, self.starts[index], self.ends[index])

    def __iter__(self) -> Iterator[str]:
        """Every text, row by row, decoded only when it is reached."""
        data, starts, ends = self.data, self.starts.ravel(), self.ends.ravel()
        for at in range(0, len(starts), _BLOCK):
            block = slice(at, at + _BLOCK)
            for start, end in zip(starts[block].tolist(), ends[block].tolist(), strict=True):
                yield data[start:end].decode("utf-8", "surrogatepass")
