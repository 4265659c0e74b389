from games.models.allowance import Allowance
from games.models.chosen_clip import ChosenClip
from games.models.deal import Deal
from games.models.discard import Discard
from games.models.event import Event, Play
from games.models.game import Game
from games.models.holding import Holding
from games.models.installation import Installation
from games.models.jobs import Job, Mail, Step, Turn
from games.models.log import LogEntry
from games.models.order import Order
from games.models.picture import Picture, PictureUse
from games.models.player import Invitation, Letter, MailPace, Player, Unsubscription
from games.models.proof import PhotoJob, Proof
from games.models.raffle import Raffle, RaffleWinner
from games.models.reservation import Reservation
from games.models.results import Award, Claim, Draw, Winner
from games.models.round import FrozenGame, Round
from games.models.sale import Sale
from games.models.seal import Seal, Unsealing
from games.models.submission import Submission
from games.models.team import FormerHome, LastChange, Membership, Team, TeamInvitation
from games.models.webhook import Delivery, Webhook
from games.models.word_list import PreviousVersion, WordList
from games.models.workspace import Workspace

__all__ = [
    "Allowance",
    "Award",
    "ChosenClip",
    "Claim",
    "Deal",
    "Delivery",
    "Discard",
    "Draw",
    "Event",
    "FormerHome",
    "FrozenGame",
    "Game",
    "Holding",
    "Installation",
    "Invitation",
    "Job",
    "LastChange",
    "Letter",
    "LogEntry",
    "Mail",
    "MailPace",
    "Membership",
    "Order",
    "PhotoJob",
    "Picture",
    "PictureUse",
    "Play",
    "Player",
    "PreviousVersion",
    "Proof",
    "Raffle",
    "RaffleWinner",
    "Reservation",
    "Round",
    "Sale",
    "Seal",
    "Step",
    "Submission",
    "Team",
    "TeamInvitation",
    "Turn",
    "Unsealing",
    "Unsubscription",
    "Webhook",
    "Winner",
    "WordList",
    "Workspace",
]
