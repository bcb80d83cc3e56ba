"""The laws in brief, the sport's words, and lessons for a first end."""

from jackhigh.messages import msg, pmsg
from jackhigh_bowls.referee import powerplays
from jackhigh_mechanisms.terms import RULE, RULE_TEXT, SCORING, SCORING_TEXT

_LAWS = {
    "5.1": msg(
        "Before a game there may be one unscored trial end each way. The jack is set at any "
        "length, and goes back if it is moved."
    ),
    "5.2": msg("The winner of the toss starts the first end, or makes the opponent start."),
    "5.4": msg(
        "The winner of the last scoring end places the mat, delivers the jack and bowls first."
    ),
    "6.1.1": msg(
        "The mat lies on the centre line. Its front edge is at least 2 m from the rear ditch and "
        "25 m from the front ditch (23 m with domestic distances)."
    ),
    "9.1": msg("A delivered jack is moved square across to the centre line."),
    "9.2": msg("A jack that stops within 2 m of the ditch is brought back to 2 m from it."),
    "10.1": msg(
        "A jack is improperly delivered if it reaches the ditch, leaves the rink or, once centred, "
        "is under 23 m from the mat line (21 m with domestic distances)."
    ),
    "10.2": msg(
        "After an improper jack the opponent may move the mat and delivers the jack, "
        "but does not bowl first."
    ),
    "10.3": msg(
        "If both sides fail, the jack is set 2 m from the ditch and the side that started places "
        "the mat again."
    ),
    "14.1": msg(
        "A bowl that meets the jack before it first stops is a toucher. It stays live in the "
        "ditch, within the side lines."
    ),
    "14.3": msg("Touching a jack that is in the ditch does not make a toucher."),
    "17.1.1": msg("A bowl in the ditch is dead unless it is a toucher."),
    "17.1.2": msg("A bowl that comes back out of the ditch is dead unless it is a toucher."),
    "17.1.3": msg("A bowl that stops under 14 m from the mat line is dead."),
    "17.1.4": msg("A bowl that is knocked wholly out of the rink is dead, toucher or not."),
    "17.1.5": msg(
        "A delivered bowl that leaves the rink on a bias that cannot bring it back is dead."
    ),
    "17.1.6": msg("A delivered bowl that finishes wholly outside a side line is dead."),
    "17.2.2": msg("A delivered bowl may run outside a side line, and is live if it stops inside."),
    "17.2.3": msg("A toucher that comes back onto the rink off the bank is live."),
    "18.1": msg("A jack driven into the front ditch, within the side lines, is live."),
    "19.1": msg("A jack that is knocked wholly out of the rink is dead."),
    "19.1.3": msg(
        "A jack that comes back to under 20 m from the mat line is dead (18 m with "
        "domestic distances)."
    ),
    "20.1": msg(
        "A dead jack makes a dead end. It does not count, even if every bowl has been played."
    ),
    "20.3": msg("A dead end is started again by the side that started it."),
    "21": msg(
        "Play goes on if the jack comes back onto the rink off the bank or out of the ditch."
    ),
    "22.1": msg("A side scores a shot for each bowl nearer the jack than the opponent's nearest."),
    "23.1": msg(
        "The shots are counted once the last bowl has stopped, between the nearest "
        "points of jack and bowl."
    ),
    "24.1": msg(
        "An end is tied if the two sides' nearest bowls both touch the jack or are the same "
        "distance from it, or if no bowl is live."
    ),
    "24.3": msg("A tied end counts as played, and the side that started it starts the next."),
    "25": msg("The last player of an end need not deliver the last bowl. The choice is final."),
    "26": msg(
        "The side with more shots wins. A knockout game stops once one side cannot catch up."
    ),
    "28": msg("A level knockout game goes to extra ends, each with a toss, until a side scores."),
    "37.5.3": msg("A bowl that a dead bowl moves is put back."),
    "38.5": msg("A jack that a dead bowl moves is put back."),
    "55.1": msg(
        "The sides bowl in turn, from the leads to the skips. Singles is to 21 shots, and any "
        "beyond that are not counted; team games are over a number of ends."
    ),
    "56.1": msg("Sets play is the better of two sets, each won on shots. A level set is drawn."),
    "56.2": msg(
        "Level sets go to a three-end tie-breaker, then to single ends until a side scores."
    ),
    "56.4": msg(
        "The winner of the first set starts the second. There is a toss for the tie-breaker."
    ),
    "56.5": msg(
        "A jack that would be dead goes on a spot 2 m from the ditch. With three spots, it is 1.5 "
        "m from the centre line on the side that the jack left by."
    ),
}
RULES = {f"Law {number}": text for number, text in _LAWS.items()} | {
    RULE: RULE_TEXT,
    SCORING: SCORING_TEXT,
    powerplays.RULE: msg(
        "Before an end, a side may call one of its power plays to double its own shots there. The "
        "side that starts is asked first. It is spent even if the end is lost, and stands if the "
        "end is dead. There are none in a capped end, an extra end or a tie-breaker."
    ),
}

GLOSSARY: dict[str, str] = {
    pmsg("bowls", "aim point"): msg(
        "Where the line of delivery crosses the length of the shot. It is far wider "
        "than the bowl ever goes."
    ),
    pmsg("bowls", "back bowl"): msg("A bowl played behind the head, in case the jack is moved."),
    pmsg("bowls", "backhand"): msg("For a right-hander, out to the left and drawing right."),
    pmsg("bowls", "bank"): msg("The raised edge behind the ditch."),
    pmsg("bowls", "bias"): msg(
        "The lopsided shape that makes a bowl curve, more and more as it slows."
    ),
    pmsg("bowls", "blocker"): msg("A short bowl that stands in the opponent's line."),
    pmsg("bowls", "dead end"): msg("An end whose jack is dead. It is played again."),
    pmsg("bowls", "ditch"): msg(
        "The trough around the green. Only the jack and touchers are live in it."
    ),
    pmsg("bowls", "draw"): msg("A bowl played to stop at a spot; also the width of its curve."),
    pmsg("bowls", "drive"): msg("A fast, nearly straight bowl, to break up the head."),
    pmsg("bowls", "end"): msg("One jack and all the bowls played to it."),
    pmsg("bowls", "forehand"): msg("For a right-hander, out to the right and drawing left."),
    pmsg("bowls", "green"): msg(
        "The lawn; also the width of a line. More green is wider, and less is narrower."
    ),
    pmsg("bowls", "handicap"): msg(
        "A start, or a lower target, that gives the weaker side a fair game."
    ),
    pmsg("bowls", "head"): msg("The jack and the live bowls around it."),
    pmsg("bowls", "jack"): msg("The small white ball that the bowls are played to."),
    pmsg("bowls", "jack high"): msg("Level with the jack, as seen from the mat."),
    pmsg("bowls", "lead"): msg("A team's first player, who places the mat and delivers the jack."),
    pmsg("bowls", "line"): msg("The direction in which a bowl leaves the hand."),
    pmsg("bowls", "mat line"): msg("The mat's front edge. Distances are measured from its centre."),
    pmsg("bowls", "pace"): msg(
        "The seconds that a bowl takes to stop at 27 m. A faster green takes longer, "
        "and draws wider."
    ),
    pmsg("bowls", "power play"): msg("An end in which a side has chosen to double its own shots."),
    pmsg("bowls", "rink"): msg("The strip of the green that one game is played on."),
    pmsg("bowls", "run"): msg("A slope too slight to see, which takes bowls off their line."),
    pmsg("bowls", "running shot"): msg(
        "A bowl with weight to run several metres past its target, but less than a drive."
    ),
    pmsg("bowls", "shot"): msg("A point; also the bowl nearest the jack."),
    pmsg("bowls", "shoulder"): msg("The widest point of a bowl's path."),
    pmsg("bowls", "skip"): msg("A team's captain, who bowls last."),
    pmsg("bowls", "toucher"): msg(
        "A bowl that met the jack on its way. It is chalked, and stays live in the ditch."
    ),
    pmsg("bowls", "trail"): msg("To carry the jack back with a bowl."),
    pmsg("bowls", "trial end"): msg(
        "An end before the game that is not scored, played to learn the rink."
    ),
    pmsg("bowls", "weight"): msg("The speed of a delivery."),
    pmsg("bowls", "yard on"): msg("A bowl with enough weight to run about a yard past its target."),
}

LIMITS = (
    msg("The bias is fitted to one measured green, since World Bowls publishes no figure for it."),
    msg("On a slow green the draw is too narrow: it misses World Bowls' floor of 750 mm at 10 s."),
    msg("The venues' humps, runs and winds are choices: we know of no survey of a real green."),
    msg("A bowl's follow-through and a drive's accuracy are estimates, and nothing jumps."),
    msg("Restitution, the bank and the ditch are estimates, with no measurement behind them."),
    msg("A bowl does not fall over after it stops, and no ball rests on top of another."),
)

GUIDE = (
    ("toss", msg("Take the mat to choose the length, or give it away to have the last bowl.")),
    ("mat", msg("Place the mat on the centre line. At the back, it leaves room for any length.")),
    (
        "jack",
        msg(
            "Roll the jack at least {least:g m}, and short of the ditch. It is then centred.",
            least=23,
        ),
    ),
    ("play", msg("Finish nearest to the jack. The bowl curves in to your marker.")),
    ("play", msg("Few greens are true. If a bowl strays, move your marker the other way.")),
    ("play", msg("A bad release says nothing of the green. Watch only what the ground did.")),
    (
        "play",
        msg("Either hand reaches the same spot. Change hands to go round a bowl in your way."),
    ),
    ("play", msg("A bowl that touches the jack is a toucher, and stays live even in the ditch.")),
    ("play", msg("Holding? Put a bowl behind. Down? Push theirs out with a yard on, or drive.")),
)
