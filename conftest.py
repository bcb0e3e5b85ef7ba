"""For every test, and for nbval's runs of the notebooks, which lie outside `tests`."""

import os

os.environ["EVALKIT_MY_DATA"] = ""  # The bundled loans, whatever data this user has chosen.
