"""All randomness flows from an order's seed."""

import hashlib
import secrets

import numpy as np

from games.core.language import gettext as _
from games.core.refusal import Refusal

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
    return np.random.Generator(np.random.PCG64(number_from(seed, purpose)))


def number_from(seed: str, purpose: str) -> int:
    """Unlike a generator's draws, this number stays the same with every version of NumPy."""
    return int.from_bytes(hashlib.sha256(f"{purpose}\0{seed}".encode()).digest())
