"""Commands that die or run out of room, each in a process of its own."""

import contextlib
import multiprocessing
import os
import pkgutil
import sys

from sel_audit.cli import main

# A fork starts with the modules and the vocabulary loaded, which is most of a command's time.
_PROCESSES = multiprocessing.get_context("spawn" if os.name == "nt" else "fork")


def killed_at(function, *words):
    """Runs a command that dies when it calls `package.module:name`. Says whether it did."""
    return _status(_die_at, function, words) == 9


def on_a_full_disk(*words):
    """Gives the command's status and its errors."""
    read, write = os.pipe()
    status = _status(_fill_up, write, words)
    os.close(write)
    with os.fdopen(read, encoding="utf-8") as errors:
        return status, errors.read()


def _status(target, *arguments):
    process = _PROCESSES.Process(target=target, args=arguments)
    process.start()
    process.join()
    return process.exitcode


def _die_at(function, words):
    owner, _, name = function.rpartition(":")
    setattr(pkgutil.resolve_name(owner), name, lambda *_: os._exit(9))
    main(list(words))


def _fill_up(pipe, words):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
    with os.fdopen(pipe, "w", encoding="utf-8") as errors, contextlib.redirect_stderr(errors):
        sys.exit(main(list(words)))
