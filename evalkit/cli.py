"""Where an installed `evalkit` command starts."""

from evalkit.app.command import main as main
