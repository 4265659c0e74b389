"""Says which part of the manual each page's Help leads to. A page is known by its template."""

_PAGES_BY_PART = {
    "": "pages/home.html pages/welcome.html pages/event.html events/index.html",
    "first-cards#sign-in": """account/request_login_code.html account/confirm_login_code.html
        account/first_operator.html account/logout.html""",
    "first-cards#use-your-own-words": "pages/own_words.html library/games/index.html",
    "first-cards#use-a-ready-made-list-or-numbers": """library/starters/index.html
        library/starters/page.html""",
    "first-cards#change-the-language": "account/account.html",
    "lists": "library/lists/form.html",
    "lists#keep-and-share-your-lists": "library/lists/index.html library/lists/shared.html",
    "look": "library/games/form.html",
    "printing": "events/ordering/game.html orders/download.html",
    "class#use-pictures": "library/lists/picture_list.html",
    "class#draw-the-calls-from-a-hat": "live/calling_cards.html",
    "calling#make-the-calls": "live/caller.html",
    "calling#check-a-claim": "live/claim.html",
    "calling#open-the-screens": "pages/event_for_a_helper.html",
    "calling#afterwards": "live/results.html",
    "no-caller#the-host-ticks-things-as-they-happen": "live/desk/board.html",
    "no-caller#players-tick-their-own": """live/desk/players.html live/progress.html
        live/progress_card.html""",
    "charity-night#plan-the-programme": "events/edit.html",
    "charity-night#set-the-prize-money": "sales/prizes.html",
    "charity-night#take-reservations": "sales/reservations/list.html",
    "charity-night#work-the-door": "sales/door/page.html sales/door/seller.html",
    "charity-night#afterwards": "sales/report.html",
    "wedding#make-the-named-cards": "guests/add.html guests/index.html",
    "wedding#if-the-guest-list-changes": "guests/edit.html",
    "wedding#send-the-cards-by-mail": "guests/send.html",
    "wedding#afterwards": "guests/erase.html",
    "laptop": "operating/page.html",
    "laptop#guests-at-home": "guests/unreachable.html",
    "teams": "teams/index.html teams/invitation.html teams/move.html",
    "teams#invite-someone": "teams/team.html teams/ask_for_help.html",
    "teams#know-where-you-are": "pages/home_for_a_helper.html",
    "teams#work-side-by-side": "teams/history.html",
    "teams#when-someone-leaves": "teams/member.html teams/delete.html",
    "problems#there-is-a-mistake-on-the-cards": """corrections/correct.html
        orders/download_replaced.html""",
    "problems#i-need-other-words-rounds-or-another-grid": """corrections/deal_again.html
        orders/download_dealt_again.html""",
    "problems#i-want-the-same-event-twice": "events/duplicate.html",
    "problems#i-need-more-cards": "events/ordering/top_up.html",
    "problems#a-card-is-lost-or-too-small-to-read": "events/ordering/reprint.html",
    "problems#the-link-has-expired": "orders/download_lost.html",
    "problems#i-want-to-delete-something": "web/delete.html",
    "problems#i-want-to-take-my-data-and-leave": "account/delete.html",
    "reference/webhooks": "webhooks/new.html webhooks/page.html",
}
PARTS = {page: part for part, pages in _PAGES_BY_PART.items() for page in pages.split()}
