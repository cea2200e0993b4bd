#!/usr/bin/env python3
"""Calls librollmaze through ctypes: makes a case from lists, and prints a cheapest route.

Usage: routes.py [LIBRARY]    LIBRARY is the path of librollmaze.so.1, if the system cannot find it.
"""
import sys
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_void_p

OK = 0
UNREACHABLE = -1
Ints = POINTER(c_int)

library = CDLL(sys.argv[1] if len(sys.argv) > 1 else "librollmaze.so.1")


def declare(name, result, *arguments):
    function = getattr(library, "rollmaze_" + name)
    function.restype, function.argtypes = result, arguments
    return function


case_new = declare("case_new", c_void_p)
case_set = declare("case_set", c_int, c_void_p, c_char_p, c_int, c_int, Ints, Ints, c_size_t)
case_error = declare("case_error", c_void_p, c_void_p)
case_free = declare("case_free", None, c_void_p)
solver_new = declare("solver_new", c_void_p, c_char_p, c_char_p)
solve = declare("solve", c_int, c_void_p, c_void_p, POINTER(c_int64), POINTER(c_char_p))
route = declare("route", c_int, c_void_p, c_void_p, c_char_p, Ints)
solver_error = declare("solver_error", c_void_p, c_void_p)
solver_free = declare("solver_free", None, c_void_p)
error_message = declare("error_message", c_char_p, c_void_p)


def check(status, error):
    if status != OK:
        raise ValueError(error_message(error).decode())


def ints(values):
    """A letter stands for its code."""
    return (c_int * len(values))(*(ord(v) if isinstance(v, str) else v for v in values))


def cheapest_route(puzzle, rows, fields=()):
    """Returns the cost, the moves and each (row, column) on the way, or None with no route."""
    height, width = len(rows), len(rows[0])
    if any(len(row) != width for row in rows):
        raise ValueError("the rows differ in length")
    squares = ints([square for row in rows for square in row])
    case, solver = case_new(), solver_new(None, None)
    try:
        if not case or not solver:
            raise MemoryError
        status = case_set(case, puzzle.encode(), height, width, squares, ints(fields), len(fields))
        check(status, case_error(case))
        cost, path = c_int64(), c_char_p()
        check(solve(solver, case, byref(cost), byref(path)), solver_error(solver))
        if cost.value == UNREACHABLE:
            return None
        coordinates = (c_int * (2 * (len(path.value) + 1)))()
        check(route(solver, case, path, coordinates), solver_error(solver))
        return cost.value, path.value.decode(), list(zip(coordinates[::2], coordinates[1::2]))
    finally:
        solver_free(solver)
        case_free(case)


if __name__ == "__main__":
    print(cheapest_route("keys", ["a0A1"]))
    print(cheapest_route("monkey", [[0, 1, 1, 1], [1, 1, 0, 0]], fields=[1]))
    print(cheapest_route("keys", ["b0A1"]))
    try:
        cheapest_route("keys", ["a0?1"])
    except ValueError as error:
        print(error)
