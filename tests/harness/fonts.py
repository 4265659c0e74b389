"""Makes fonts such as an organiser might upload."""

import io

from fontTools.ttLib import TTFont

from games.core.printing.text.typefaces import TYPEFACES


def font_named(name):
    """Returns a built-in font with this in every entry of its table of names."""
    font = TTFont(TYPEFACES["school"].path(), recalcTimestamp=False)
    for record in font["name"].names:
        record.string = name.encode(record.getEncoding(), "ignore")
    font.save(file := io.BytesIO())
    return file.getvalue()
