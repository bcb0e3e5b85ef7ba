"""`python -m evalkit` is the `evalkit` command."""

from evalkit.app.command import main

if __name__ == "__main__":
    raise SystemExit(main())
