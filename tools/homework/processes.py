"""Judge each notebook in a process of its own, so that none can stop the marking of another."""

import multiprocessing
import os
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tools.homework.assignment import Assignment
from tools.homework.judging import SLOW, Verdict, judge

NOTEBOOK_SECONDS = 600
# Importing takes far longer than judging. A fork server imports once, for all the processes.
CONTEXT: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
CONTEXT.set_forkserver_preload([__name__, "pandas", "sklearn.linear_model", "sklearn.pipeline"])


def judge_apart(assignment: Assignment, *arguments: Any) -> dict[str, Verdict]:
    """What `judge` gives for the same arguments. A question that it did not reach has no mark."""
    unreached: Verdict = None, assignment.gettext(SLOW)
    verdicts = dict.fromkeys(assignment.questions, unreached)
    receiver, sender = CONTEXT.Pipe(duplex=False)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = CONTEXT.Process(target=_work, args=(sender, folder, assignment, *arguments))
        process.start()
        sender.close()
        deadline = time.monotonic() + NOTEBOOK_SECONDS
        with suppress(EOFError, BrokenPipeError):
            while receiver.poll(deadline - time.monotonic()):
                verdicts.update([receiver.recv()])
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
    return verdicts


def _work(sender: Connection, folder: str, *arguments: Any) -> None:
    os.chdir(folder)  # Files that the notebook writes are thrown away.
    with open(os.devnull, "w", encoding="utf-8") as sys.stdout:
        sys.stderr = sys.stdout
        for verdict in judge(*arguments):
            sender.send(verdict)
    sender.close()
