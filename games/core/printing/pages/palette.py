"""Decides the colour of each part of a card, for paper and for screens alike."""

from dataclasses import dataclass, replace

from games.core.cards.rounds import COLOURS, Banner
from games.core.language import gettext as _
from games.core.printing.colours import BLACK, DARK_GREY, GREY, WHITE, Colour
from games.core.printing.design import Design
from games.core.printing.themes.catalogue import THEMES, Decor

_PALE_YELLOW = Colour(1, 0.97, 0.78)
_BLANK_TINT = 0.2
_CHARCOAL, _DEEPENING = Colour(0.14, 0.14, 0.14), 0.42
# WCAG 2 asks for these ratios in large and in ordinary text. Lines need only be seen.
_LARGE_TEXT_CONTRAST, _TEXT_CONTRAST, _LINE_CONTRAST = 3, 4.5, 1.2


@dataclass(frozen=True)
class Palette:
    accent: Colour
    # This is behind the title and the small print. Artwork counts as white.
    paper: Colour
    title: Colour
    small_print: Colour
    text: Colour
    second_line: Colour
    lines: Colour
    # The squares take these in turn, along each diagonal.
    squares: tuple[Colour, ...]
    # So do the balls or the band behind the column letters.
    letters: tuple[Colour, ...]
    free: Colour
    # A ticket's empty squares have this colour.
    blank: Colour

    @property
    def free_text(self) -> Colour:
        is_legible = self.text.contrast_with(self.free) >= _LARGE_TEXT_CONTRAST
        return self.text if is_legible else self.free.contrasting()


def accent_of(design: Design, banner: Banner) -> Colour:
    theme = THEMES[design.theme]
    if theme.saves_ink:
        return BLACK
    accent = Colour.from_hex(banner.colour or design.accent or theme.accent)
    # The colours that rounds get unasked are too bright beside an ornament.
    is_deepened = theme.decor and banner.colour in COLOURS
    return accent.mixed_with(_CHARCOAL, _DEEPENING) if is_deepened else accent


def palette_of(design: Design, banner: Banner) -> Palette:
    theme, accent = THEMES[design.theme], accent_of(design, banner)
    palette = _decorated(design, theme.decor, accent) if theme.decor else _plain(design, accent)
    return replace(
        palette,
        title=_chosen(design.title_colour, palette.title),
        text=_chosen(design.text_colour, palette.text),
        second_line=_chosen(design.text_colour, palette.second_line),
        lines=_chosen(design.line_colour, palette.lines),
        free=_chosen(design.free_colour, palette.free),
    )


def contrast_warnings(design: Design, banner: Banner) -> list[str]:
    """A chosen colour is never changed, so the organiser is told where it will be hard to see."""
    palette, warnings = palette_of(design, banner), []

    def on_squares(colour: Colour) -> float:
        return min(map(colour.contrast_with, palette.squares))

    is_chosen = design.title_colour or not design.darken_title
    is_faint = palette.title.contrast_with(palette.paper) < _LARGE_TEXT_CONTRAST
    if is_chosen and is_faint and design.show_title and not design.background:
        warnings.append(
            _(
                "The title’s colour, {colour}, has too little contrast with what is behind it, "
                "and will be hard to read. Choose a darker or a lighter one.",
                colour=palette.title.hex,
            )
        )
    if is_text_faint(design, palette):
        warnings.append(
            _(
                "The text’s colour, {colour}, has too little contrast with the squares, "
                "and will be hard to read. Choose a darker one.",
                colour=palette.text.hex,
            )
        )
    if design.line_colour and on_squares(palette.lines) < _LINE_CONTRAST and not design.background:
        warnings.append(
            _(
                "The lines’ colour, {colour}, has too little contrast with the squares, "
                "and will be hard to see. Choose a darker one.",
                colour=palette.lines.hex,
            )
        )
    return warnings


def is_text_faint(design: Design, palette: Palette) -> bool:
    """Judges by the squares' own colours, unless more of the artwork shows than of them."""
    if design.background and design.square_opacity < 50:
        return False
    return min(map(palette.text.contrast_with, palette.squares)) < _TEXT_CONTRAST


def _chosen(colour: str, otherwise: Colour) -> Colour:
    return Colour.from_hex(colour) if colour else otherwise


def _on_light_paper(design: Design, accent: Colour) -> Colour:
    return accent.legible_on_white() if design.darken_title else accent


def _plain(design: Design, accent: Colour) -> Palette:
    theme = THEMES[design.theme]
    on_panel = accent.contrasting() if theme.panel and not design.background else None
    return Palette(
        accent=accent,
        paper=accent if on_panel else WHITE,
        title=on_panel or _on_light_paper(design, accent),
        small_print=on_panel or (BLACK if theme.saves_ink else GREY),
        text=BLACK,
        second_line=BLACK if theme.saves_ink else DARK_GREY,
        lines=accent,
        squares=tuple(map(accent.tint, theme.tints)),
        letters=(accent,),
        free=WHITE if theme.saves_ink else _PALE_YELLOW,
        blank=WHITE if theme.saves_ink else accent.tint(_BLANK_TINT),
    )


def _decorated(design: Design, decor: Decor, accent: Colour) -> Palette:
    def colour(name: str) -> Colour:
        return _chosen(name, accent)

    paper, text = WHITE if design.background else colour(decor.paper), colour(decor.text)
    title, lines, letters = colour(decor.title), colour(decor.lines), map(colour, decor.letters)
    if decor.paper or design.background:
        title = _on_light_paper(design, accent)
    elif title.contrast_with(paper) < _LARGE_TEXT_CONTRAST:
        title = paper.contrasting()
    # On light paper a round's colour would otherwise show in the title alone.
    is_recoloured = bool(decor.paper) and accent != Colour.from_hex(THEMES[design.theme].accent)
    squares = tuple(map(colour, decor.squares))
    return Palette(
        accent=accent,
        paper=paper,
        title=title,
        small_print=DARK_GREY if paper.contrasting() == BLACK else WHITE,
        text=text,
        second_line=text.mixed_with(squares[0], 0.22),
        lines=accent if is_recoloured else lines,
        squares=squares,
        letters=(accent,) if is_recoloured else tuple(letters),
        free=colour(decor.free),
        blank=accent.tint(_BLANK_TINT) if is_recoloured else colour(decor.free),
    )
