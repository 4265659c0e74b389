"""What a server's refusals mean when they come one after another."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Invitation, MailPace
from tests.guests.steps import ok, players, ready
from tests.guests.test_sending import later, send, states

QUOTA = "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; id {}"
VAGUE = "550 Requested action not taken: mailbox unavailable"
SPAM = "554 5.7.1 This message looks like spam"


def addresses(count, name="guest"):
    return [f"{name}{n}@example.org" for n in range(count)]


def is_paused():
    return MailPace.objects.get().paused_until > timezone.now()


@pytest.fixture
def party(api, game, inbox, settings):
    """Makes an event whose guests have cards. The first pause is long, and the test ends it."""
    settings.BINGO_MAIL_FOLDER, settings.BINGO_MAILS_A_SECOND = None, 1_000
    MailPace.objects.create(pk=1, pauses=10)

    def make(emails):
        made = ok(api.post("events", {"name": "Party", "rounds": [{"game_id": game.pk}]}), 201)
        event = f"events/{made['id']}"
        guests = [{"name": f"Guest {n}", "email": email} for n, email in enumerate(emails)]
        ok(api.post(f"{event}/players", {"players": guests}), 201)
        ready(api, api.post(f"{event}/orders", {"notify": False}))
        return event

    return make


@pytest.mark.parametrize("stage", ["refused", "refused_after_data"])
def test_a_refusal_of_the_whole_account_pauses_and_fails_nobody(api, party, inbox, stage):
    event = party(guests := addresses(20))
    setattr(inbox, stage, {guest: QUOTA.format(n) for n, guest in enumerate(guests)})
    send(api, event)
    assert (Counter(states(api, event)), len(inbox.asked)) == ({"queued": 20}, 3)
    assert is_paused()
    assert players(api, event)["Guest 0"]["mail_error"] == QUOTA.format(0)
    for tried in (4, 5):
        later()
        assert (Counter(states(api, event)), len(inbox.asked)) == ({"queued": 20}, tried)
    setattr(inbox, stage, {})
    later()
    assert sorted(to for _sender, to in inbox.envelopes) == sorted(guests)
    assert Counter(states(api, event)) == {"sent": 20}


def test_an_allowance_that_runs_out_again_and_again_fails_nobody(api, party, inbox):
    event, allowed = party(addresses(12)), 4

    def count():
        inbox.message_refusal = QUOTA.format(0) if len(inbox.received) >= allowed else None

    inbox.before_answering = count
    send(api, event)
    assert Counter(states(api, event)) == {"sent": 4, "queued": 8}
    allowed = 8
    later()
    assert Counter(states(api, event)) == {"sent": 8, "queued": 4}


def test_refusals_with_accepted_mail_between_them_are_the_guests_own(api, party, inbox, web):
    event = party(guests := addresses(9))
    inbox.refused = {guest: VAGUE for n, guest in enumerate(guests) if n % 3 < 2}
    send(api, event)
    assert (states(api, event), is_paused()) == (["failed", "failed", "sent"] * 3, False)
    assert "6 guests’ mail has failed" in web.get(f"/{event}").text


def test_accepted_mail_ends_a_run_also_after_an_unknown_user(api, party, inbox):
    event = party(guests := addresses(12))
    answers = [VAGUE, "550 5.1.1 Who?", None, None] * 3
    inbox.refused = {guest: said for guest, said in zip(guests, answers, strict=True) if said}
    send(api, event)
    assert (states(api, event), is_paused()) == (["failed", "failed", "sent", "sent"] * 3, False)


def test_unknown_users_and_unlike_refusals_bring_no_pause(api, party, inbox):
    event = party(guests := addresses(8))
    answers = [*["550 5.1.1 Who?"] * 4, VAGUE, SPAM, "552 5.2.2 Mailbox full"]
    inbox.refused = dict(zip(guests, answers, strict=False))
    send(api, event)
    assert (states(api, event), is_paused()) == ([*["failed"] * 7, "sent"], False)


def test_a_run_of_bad_addresses_does_not_keep_the_others_waiting(api, party, inbox):
    event = party((bad := addresses(10, "gone")) + addresses(10))
    inbox.refused = dict.fromkeys(bad, VAGUE)
    send(api, event)
    for _pause in range(5):
        later()
    assert states(api, event)[10:] == ["sent"] * 10


@pytest.mark.parametrize("answer", [SPAM, "554 5.7.1 Too many links"])
def test_a_message_that_is_always_refused_lets_other_mail_pass(api, party, inbox, answer):
    refused, other = party(spammed := addresses(8, "spammed")), party(addresses(8))
    inbox.refused_after_data = dict.fromkeys(spammed, answer)
    send(api, refused)
    assert is_paused()
    send(api, other)
    assert (states(api, refused), states(api, other)) == (["queued"] * 8, ["sent"] * 8)

    Invitation.objects.update(queued_at=timezone.now() - timedelta(days=4))
    later()
    assert states(api, refused) == ["failed"] * 8


def test_a_mail_that_may_have_arrived_is_not_taken_up_again(api, party, inbox):
    event = party(addresses(4))
    inbox.message_refusal = SPAM
    send(api, event)
    inbox.message_refusal, inbox.hangs_up = None, True
    later()
    inbox.hangs_up, inbox.message_refusal = False, SPAM
    later()
    assert states(api, event) == ["failed"] * 4


@pytest.mark.parametrize(
    ("address", "answer", "state"),
    [
        ("a@privaterelay.example", "552 5.2.2 <a@privaterelay.example>: Mailbox full", "failed"),
        ("a@relay.example", "450 4.1.2 Domain relay.example not found", "queued"),
        ("rate@example.org", "452 4.2.2 rate@example.org is over quota", "queued"),
        ("rate@example.org", '550 5.2.1 Disabled: "rate"', "failed"),
        ("sender@example.org", "452 4.2.2 <sender@example.org>: Mailbox full", "queued"),
    ],
)
def test_a_guests_own_address_is_not_read_as_the_servers_words(
    api, party, inbox, address, answer, state
):
    event = party([address, "bo@example.org"])
    inbox.refused = {address: answer}
    send(api, event)
    assert (states(api, event), is_paused()) == ([state, "sent"], False)
