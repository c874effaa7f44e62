"""A small solver of plain exact covers, for the exec protocol. See outside-solvers.md."""

import sys
from collections.abc import Iterator
from itertools import islice


def solutions(needed: set[str], options: dict[int, set[str]]) -> Iterator[list[int]]:
    """Every solution, by covering the item with the fewest options first."""
    if not needed:
        yield []
        return
    lists = ([number for number, items in options.items() if item in items] for item in needed)
    for number in min(lists, key=len):
        taken = options[number]
        left = {other: items for other, items in options.items() if not items & taken}
        for rest in solutions(needed - taken, left):
            yield [number, *rest]


def answer(lines: list[str], limit: int | None) -> str:
    """The reply to one cover."""
    primary = lines[0].split(" | ")[0]
    if "|" in primary or any(":" in line for line in lines):
        return "unsupported"
    options = {number: set(line.split()) for number, line in enumerate(lines[1:], 1)}
    search = islice(solutions(set(primary.split()), options), limit)
    for first in search:
        return " ".join(map(str, [1 + sum(1 for _ in search), *first]))
    return "0"


if input() != "dokulab 1":
    sys.exit("this solver speaks versions 1 and 2 of the protocol")
print("ready protocol=2", flush=True)
for header in sys.stdin:
    kind, size, most = header.split()[:3]
    body = [input() for _ in range(int(size))]
    if kind == "cover":
        print(answer(body, None if most == "all" else int(most)), flush=True)
    else:
        print("unsupported\n" * len(body), end="", flush=True)
