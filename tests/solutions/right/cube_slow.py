"""Right, but slow: a search over tuples, with the cube as a string of faces."""

import sys
from collections import deque
from collections.abc import Iterator

# Faces are top, bottom, north, south, east, west. A roll is a step, and where each face comes from.
ROLLS = [
    (0, -1, (3, 2, 0, 1, 4, 5)),
    (0, 1, (2, 3, 1, 0, 4, 5)),
    (1, 0, (5, 4, 2, 3, 0, 1)),
    (-1, 0, (4, 5, 2, 3, 1, 0)),
]


def fewest_steps(rows: list[str], order: str) -> int | None:
    squares = {(x, y): square for y, row in enumerate(rows) for x, square in enumerate(row)}
    x, y = next(place for place, square in squares.items() if square == "#")
    queue = deque([(x, y, "rcgmby", 0, 0)])
    seen = set()
    while queue:
        x, y, faces, done, steps = queue.popleft()
        if done == len(order):
            return steps
        for dx, dy, sources in ROLLS:
            square = squares.get((x + dx, y + dy), "k")
            rolled = "".join(faces[source] for source in sources)
            scores = square == rolled[0] == order[done]
            state = (x + dx, y + dy, rolled, done + scores)
            if (scores or square in "w#") and state not in seen:
                seen.add(state)
                queue.append((*state, steps + 1))
    return None


def main(words: Iterator[str]) -> None:
    while int(next(words)):
        rows = [next(words) for _ in range(int(next(words)))]
        steps = fewest_steps(rows, next(words))
        print("unreachable" if steps is None else steps)


main(iter(sys.stdin.read().split()))
