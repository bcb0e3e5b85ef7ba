"""`make lab` for a machine with no make: `python -m tools.lab [JUPYTERLAB OPTIONS]`."""

import os
import signal
import subprocess
import sys

from tools.install import ROOT, VENV, install, python_in, run, say

# A library's first import is slow. It can happen while JupyterLab starts, before a cell needs it.
WARM_UP = "import ipykernel.kernelapp, evalkit.widgets.explorer, matplotlib.pyplot"

if __name__ == "__main__":
    install("course")
    python = python_in(VENV)
    # The environment comes first on PATH, so that notebooks start its kernel and no other.
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    # Ctrl+C reaches JupyterLab too, which must be left to stop its kernels.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    say("Opening the course. To stop it, press Ctrl+C twice.")
    with subprocess.Popen([str(python), "-c", WARM_UP], cwd=ROOT, stderr=subprocess.DEVNULL):
        opened = run(python, "jupyterlab", "--config", "tools/lab/config.py", *sys.argv[1:])
    sys.exit(0 if opened else 1)
