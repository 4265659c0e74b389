import random

import numpy as np
import pytest
import segno

from games.core.cards.codes import ALPHABET
from games.core.printing.boxes import Box
from games.core.printing.pdf.qr_codes import qr_operators


@pytest.mark.parametrize(
    "address", ["", "HTTP://A.ORG/", "http://127.0.0.1:8000/s/Ab3/", "https://büro.example/語/"]
)
def test_combined_flips_are_the_code_that_segno_makes(address):
    rng = random.Random(1)
    for _ in range(60):
        claim = f"{rng.randint(1, 10 ** rng.randint(1, 6))}-{''.join(rng.choices(ALPHABET, k=6))}"
        dark = np.array(segno.make_qr(address + claim, error="L", mask=2).matrix, dtype=bool)
        bits = np.packbits(~dark, axis=1).tobytes().hex()
        assert f"/W {len(dark)}/H {len(dark)}/IM true/F/AHx ID {bits}>" in qr_operators(
            address, claim, Box(0, 0, 50, 50)
        )
