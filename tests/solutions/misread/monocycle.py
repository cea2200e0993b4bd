"""The Monocycle by Dijkstra's algorithm. The argument names a misreading, or is --list."""
import sys
from heapq import heappop, heappush

MISREADINGS = """free_turns turns_roll_the_wheel faces_east faces_any_way four_colours six_colours
any_colour only_right_turns quick_half_turn stops_at_target rides_backwards short_queue""".split()
wrong = sys.argv[1] if len(sys.argv) > 1 else ""
if wrong == "--list":
    sys.exit(print(*MISREADINGS, sep="\n"))

AHEAD = [(-1, 0), (0, 1), (1, 0), (0, -1)]
COLOURS = {"four_colours": 4, "six_colours": 6, "any_colour": 1}.get(wrong, 5)
TURNS = {"free_turns": {1: 0, 3: 0}, "only_right_turns": {1: 1},
         "quick_half_turn": {1: 1, 2: 1, 3: 1}}.get(wrong, {1: 1, 3: 1})


def solve(free, start, target):
    headings = {"faces_east": [1], "faces_any_way": range(4)}.get(wrong, [0])
    heap, settled = [(0, start, heading, 0) for heading in headings], set()
    while heap:
        time, at, heading, colour = heappop(heap)
        if (at, colour) == (target, 0):
            return f"minimum time = {time} sec"
        if (at, heading, colour) in settled or (wrong == "stops_at_target" and at == target):
            continue
        settled.add((at, heading, colour))
        for sign in (1, -1) if wrong == "rides_backwards" else (1,):
            to = (at[0] + sign * AHEAD[heading][0], at[1] + sign * AHEAD[heading][1])
            if to in free:
                heappush(heap, (time + 1, to, heading, (colour + sign) % COLOURS))
        for quarters, seconds in TURNS.items():
            after = (colour + (wrong == "turns_roll_the_wheel")) % COLOURS
            heappush(heap, (time + seconds, at, (heading + quarters) % 4, after))
        if wrong == "short_queue":
            del heap[20:]
    return "destination not reachable"


words, answers = iter(sys.stdin.read().split()), []
while (rows := int(next(words)), int(next(words))) != (0, 0):
    squares = {(r, c): square for r in range(rows) for c, square in enumerate(next(words))}
    where = {square: at for at, square in squares.items()}
    result = solve({at for at in squares if squares[at] != "#"}, where["S"], where["T"])
    answers.append(f"Case #{len(answers) + 1}\n{result}\n")
print(*answers, sep="\n", end="")
