"""Makes a fork server (os/fork_server.h) of Python, from a folder at the front of PYTHONPATH.

Python imports a module of this name as the last step of its start-up. Each copy returns from that
import, so it is the interpreter itself that then runs the source, reports an exception, waits for
threads and flushes the output, as in an ordinary run.
"""

import os
import sys

SOCKET, LIFELINE = 50, 51

# To import these has no effect that a copy could not share.
PRELOADABLE = """array bisect collections copy dataclasses decimal enum fractions functools heapq
    itertools math operator queue re string threading typing""".split()


def leave_environment():
    folder, colon, others = os.environ.pop("PYTHONPATH").partition(":")
    if colon:
        os.environ["PYTHONPATH"] = others
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)


def import_hidden_namesake():
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


def preload_imports(source):
    with open(source, encoding="utf-8-sig", errors="replace") as lines:
        for line in lines:
            words = line.replace(",", " ").split()
            if line.startswith(("import ", "from ")):
                for name in words[1:] if words[0] == "import" else words[1:2]:
                    if name in PRELOADABLE:
                        __import__(name)


def serve(resource):
    """Returns only in a copy."""
    while os.read(SOCKET, 1):
        os.lseek(0, 0, os.SEEK_SET)
        copy = os.fork()
        if copy == 0:
            return
        _, status, used = os.wait4(copy, 0)
        try:
            has_leftovers = bool(os.waitpid(-1, os.WNOHANG))
        except ChildProcessError:
            has_leftovers = False
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        microseconds = int(1e6 * sum(each.ru_utime + each.ru_stime for each in both))
        reply = os.getpid(), status, used.ru_maxrss, microseconds, has_leftovers
        os.write(SOCKET, b"".join(number.to_bytes(8, sys.byteorder) for number in reply))
    os._exit(1)


def start():
    leave_environment()
    import_hidden_namesake()
    usual = set(sys.modules)
    import gc
    import resource

    preload_imports(sys.argv[0])
    # A file beside the source must take the place of a standard module of its name.
    beside = os.listdir(os.path.dirname(os.path.realpath(sys.argv[0])))
    if {name.partition(".")[0] for name in beside} & (set(sys.modules) - usual):
        os._exit(1)
    gc.freeze()  # or each copy's collections would write to every page
    serve(resource)
    os.close(SOCKET)
    os.close(LIFELINE)


start()
