"""Words that more than one kind of client makes from a view."""

from jackhigh import label
from jackhigh.messages import YOU, msg, nmsg
from jackhigh_play.protocol.views import CompanyView, Heading, SeatView


def chance(share: float) -> str:
    """A percentage that is never rounded to a certainty."""
    if 0.995 <= share < 1:
        return msg(">99%")
    return msg("<1%") if 0 < share <= 0.005 else msg("{share:.0%}", share=share)


def headline(heading: Heading, view: SeatView) -> tuple[str, bool]:
    """Of a finished game, and whether its reader has won."""
    winner, people = view.prompt.side, view.company.people if view.company else ()
    if len(heading.sides) == 1:
        return msg("Finished"), False
    if winner is None:
        return msg("All square"), False
    if heading.names[winner] == YOU or any(each.own and each.side == winner for each in people):
        return msg("You win!"), True
    return msg("{name} wins", name=label(winner)), False


def company_words(company: CompanyView, *, finished: bool) -> list[str]:
    """Who else is there, in a few words each."""
    words: list[str] = []
    for person in (person for person in company.people if not person.own):
        presence = {
            "here": msg("{name} is here", name=person.name),
            "away": msg("{name} is away", name=person.name),
            "invited": msg("{name} has not joined yet", name=person.name),
        }
        rematch = msg("{name} would like a rematch", name=person.name)
        words.append(rematch if finished and person.wants_rematch else presence[person.presence])
    if finished and any(person.own and person.wants_rematch for person in company.people):
        words.append(msg("You have asked for a rematch"))
    if company.watching:
        words.append(nmsg("{n} watching", "{n} watching", company.watching))
    return words
