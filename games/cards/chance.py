"""All randomness flows from an order's seed."""

import hashlib
import secrets

import numpy as np

from games.language import gettext as _
from games.refusal import Refusal

MAX_SEED_LENGTH = 200


def choose_seed(given: str | None) -> str:
    """Returns the seed that was asked for, or 128 fresh bits."""
    if not given:
        return secrets.token_hex(16)
    if len(given) > MAX_SEED_LENGTH or not given.isprintable():
        raise Refusal(
            "seed", _("A seed must be plain text of up to {n} characters.", n=MAX_SEED_LENGTH)
        )
    return given


def generator(seed: str, purpose: str) -> np.random.Generator:
    """Each purpose has a hash of its own, so that the cards say nothing about the calls."""
    key = hashlib.sha256(f"{purpose}\0{seed}".encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(key)))
