"""Generates the short code on each card, which ties the card's number to its order."""

import numpy as np
from numpy.typing import NDArray

# No two of these look alike (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and there is no A or E,
# with which a spreadsheet would read some codes as dates or as numbers such as 234E67.
ALPHABET = "234679CDFHJKMNPRTWXY"
_LENGTH = 6


def generate_codes(
    count: int, rng: np.random.Generator, taken: NDArray[np.str_]
) -> NDArray[np.str_]:
    drawn = rng.choice(len(ALPHABET) ** _LENGTH, size=count + len(taken), replace=False)
    digits = np.stack(np.unravel_index(drawn, (len(ALPHABET),) * _LENGTH), axis=1)
    codes = np.array(list(ALPHABET))[digits].view(f"U{_LENGTH}").ravel()
    return codes[~np.isin(codes, taken, assume_unique=True)][:count]
