from games.models.allowance import Allowance
from games.models.discard import Discard
from games.models.game import Game
from games.models.installation import Installation
from games.models.jobs import Job, Mail, Step
from games.models.night import Calling, Night, Player
from games.models.order import Order
from games.models.picture import Picture, PictureUse
from games.models.word_list import WordList

__all__ = [
    "Allowance",
    "Calling",
    "Discard",
    "Game",
    "Installation",
    "Job",
    "Mail",
    "Night",
    "Order",
    "Picture",
    "PictureUse",
    "Player",
    "Step",
    "WordList",
]
