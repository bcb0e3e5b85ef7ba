"""Print the site's worksheets to the PDFs in teaching/: `make worksheet`."""

from evalkit._support.language import languages
from tools.jupyterlab import chromium
from tools.site.pages import folder
from tools.sources import ROOT

if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page()
        for language in languages():
            page.goto((ROOT / f"site/{folder(language)}worksheet.html").as_uri())
            suffix = "" if language == "en" else f".{language}"
            page.pdf(path=ROOT / f"teaching/worksheet{suffix}.pdf", format="A4")
