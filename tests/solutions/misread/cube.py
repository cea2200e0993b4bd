"""Traveling Cube with faces as unit vectors. The argument names a misreading, or is --list."""
import sys
from collections import deque

MISREADINGS = """any_order any_order_and_again bottom_face mirrored_start y_grows_northwards
colours_are_floor ignores_order_line any_face greedy_legs seen_by_square seen_by_top
short_queue last_step_uncounted""".split()
wrong = sys.argv[1] if len(sys.argv) > 1 else ""
if wrong == "--list":
    sys.exit(print(*MISREADINGS, sep="\n"))


def solve(board, order):
    start = next(z for z in board if board[z] == "#")
    east, north = "y" if wrong == "mirrored_start" else "b", "m" if wrong == "y_grows_northwards" else "g"
    opposite = dict(zip("rcgmby", "crmgyb"))
    queue, seen = deque([(start, ("r", north, east), frozenset(), 0)]), set()
    while queue:
        z, (top, north, east), done, steps = queue.popleft()
        if len(done) == 6:
            return steps - (wrong == "last_step_uncounted")
        faces = {"seen_by_square": (), "seen_by_top": top}.get(wrong, (top, north))
        if (z, faces, done) in seen:
            continue
        seen.add((z, faces, done))
        for dz, cube in ((1, (opposite[east], north, top)), (1j, (north, opposite[top], east)),
                         (-1, (east, north, opposite[top])), (-1j, (opposite[north], top, east))):
            square, now = board.get(z + dz, "k"), done
            if square == "k" or (wrong == "short_queue" and len(queue) >= 12):
                continue
            if square in opposite:
                shown = opposite[cube[0]] if wrong == "bottom_face" else cube[0]
                fits = shown == square or wrong == "any_face"
                due = square not in done if wrong.startswith("any_order") else square == order[len(done)]
                if fits and due:
                    now = done | {square}
                elif wrong != "colours_are_floor" and not (fits and wrong == "any_order_and_again"):
                    continue
            if now != done and wrong == "greedy_legs":
                queue = deque([(z + dz, cube, now, steps + 1)])
                break
            queue.append((z + dz, cube, now, steps + 1))
    return "unreachable"


words = iter(sys.stdin.read().split())
while (int(next(words)), height := int(next(words))) != (0, 0):
    board = {x + y * 1j: square for y in range(height) for x, square in enumerate(next(words))}
    order = next(words)
    print(solve(board, "rgbcmy" if wrong == "ignores_order_line" else order))
