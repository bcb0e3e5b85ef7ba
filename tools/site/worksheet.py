"""Print the worksheets to the PDFs in teaching/: `make worksheet`."""

import hashlib
import re
import tempfile
from pathlib import Path

from evalkit._support.language import languages
from tools import notebooks, sources
from tools.jupyterlab import chromium
from tools.site import contents
from tools.site.build import page_path, write_pages


def pdf_path(name: str, language: str) -> Path:
    suffix = "" if language == "en" else f".{language}"
    return sources.ROOT / "teaching" / f"{name}{suffix}.pdf"


def stamp(out: Path, name: str, language: str) -> bytes:
    """A PDF comment that changes with a sheet's source, and with any word or number on it.

    Pixels differ from one machine to the next, so a figure counts by the code that draws it.
    """
    html = page_path(out, name, language).read_text(encoding="utf-8")
    words = re.sub(r"<.*?>", " ", re.findall(r"<main>(.*)</main>", html, re.S)[0]).split()
    typed = notebooks.fingerprint(sources.read(contents.SOURCES[name], language))
    digest = hashlib.sha256(" ".join([typed, *words]).encode()).hexdigest()[:16]
    return f"% Printed from {digest}\n".encode()


def print_all(out: Path) -> None:
    write_pages(out, contents.WORKSHEETS, languages())
    with chromium() as browser:
        page = browser.new_page()
        for language in languages():
            for name in contents.WORKSHEETS:
                page.goto(page_path(out, name, language).as_uri())
                # Here a comment moves nothing that the PDF finds by its position.
                body, mark, end = page.pdf(format="A4").rpartition(b"startxref")
                pdf_path(name, language).write_bytes(body + stamp(out, name, language) + mark + end)
                print(f"Printed {pdf_path(name, language)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_all(Path(scratch))
