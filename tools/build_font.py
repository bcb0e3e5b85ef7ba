"""Cut Noto Sans CJK SC down to the characters that figures in Chinese need.

Usage: python -m tools.build_font NotoSansCJK-Regular.ttc (from Debian's fonts-noto-cjk)
"""

import sys
from itertools import product
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection, TTFont

TARGET = Path(__file__).parents[1] / "evalkit/plots/fonts/NotoSansSC-subset.otf"
FAMILY = "Evalkit Sans SC"
POSTSCRIPT_NAME = "EvalkitSansSC-Regular"


def characters() -> str:
    """All of GB2312 (level 1 alone lacks the 阈 of "threshold"), ASCII and punctuation."""
    pairs = product(range(0xA1, 0xFF), repeat=2)
    gb2312 = "".join(bytes(pair).decode("gb2312", errors="ignore") for pair in pairs)
    ascii_and_cjk_punctuation = map(chr, [*range(0x20, 0x7F), *range(0x3000, 0x3020)])
    # Matplotlib writes negative ticks with the true minus sign, U+2212.
    return gb2312 + "".join(ascii_and_cjk_punctuation) + "‘’“”–—…·\u2212\u00a0"


def rename(font: TTFont) -> None:
    """Give the subset its own name, so that it is never mistaken for the whole font."""
    names = {1: FAMILY, 3: POSTSCRIPT_NAME, 4: FAMILY, 6: POSTSCRIPT_NAME}
    for record in font["name"].names:
        if record.nameID in names:
            record.string = names[record.nameID]
    outlines = font["CFF "].cff
    outlines.fontNames = [POSTSCRIPT_NAME]
    outlines[0].FamilyName = outlines[0].FullName = FAMILY


def main(collection: str) -> None:
    fonts = TTCollection(collection, recalcTimestamp=False)
    (font,) = (font for font in fonts if font["name"].getDebugName(1) == "Noto Sans CJK SC")
    # Keeping every name record keeps the copyright and licence notices.
    subsetter = Subsetter(Options(name_IDs=["*"], layout_features=[], hinting=False))
    subsetter.populate(text=characters())
    subsetter.subset(font)
    rename(font)
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
