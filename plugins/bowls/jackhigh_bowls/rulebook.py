"""The laws in brief, the sport's words, and lessons for a first end."""

from jackhigh_mechanisms.terms import RULE, RULE_TEXT

_LAWS = {
    "5.1": "Before a game there may be one unscored trial end each way. The jack is set at any "
    "length, and goes back if it is moved.",
    "5.2": "The winner of the toss starts the first end, or makes the opponent start.",
    "5.4": "The winner of the last scoring end places the mat, delivers the jack and bowls first.",
    "6.1.1": "The mat lies on the centre line. Its front edge is at least 2 m from the rear ditch "
    "and 25 m from the front ditch (23 m with domestic distances).",
    "9.1": "A delivered jack is moved square across to the centre line.",
    "9.2": "A jack that stops within 2 m of the ditch is brought back to 2 m from it.",
    "10.1": "A jack is improperly delivered if it reaches the ditch, leaves the rink or, once "
    "centred, is under 23 m from the mat line (21 m with domestic distances).",
    "10.2": "After an improper jack the opponent may move the mat and delivers the jack, but does "
    "not bowl first.",
    "10.3": "If both sides fail, the jack is set 2 m from the ditch and the side that started "
    "places the mat again.",
    "14.1": "A bowl that meets the jack before it first stops is a toucher. It stays live in the "
    "ditch, within the side lines.",
    "14.3": "Touching a jack that is in the ditch does not make a toucher.",
    "17.1.1": "A bowl in the ditch is dead unless it is a toucher.",
    "17.1.2": "A bowl that comes back out of the ditch is dead unless it is a toucher.",
    "17.1.3": "A bowl that stops under 14 m from the mat line is dead.",
    "17.1.4": "A bowl that is knocked wholly out of the rink is dead, toucher or not.",
    "17.1.5": "A delivered bowl that leaves the rink on a bias that cannot bring it back is dead.",
    "17.1.6": "A delivered bowl that finishes wholly outside a side line is dead.",
    "17.2.2": "A delivered bowl may run outside a side line, and is live if it stops inside.",
    "17.2.3": "A toucher that comes back onto the rink off the bank is live.",
    "18.1": "A jack driven into the front ditch, within the side lines, is live.",
    "19.1": "A jack that is knocked wholly out of the rink is dead.",
    "19.1.3": "A jack that comes back to under 20 m from the mat line is dead (18 m with domestic "
    "distances).",
    "20.1": "A dead jack makes a dead end. It does not count, even if every bowl has been played.",
    "20.3": "A dead end is started again by the side that started it.",
    "21": "Play goes on if the jack comes back onto the rink off the bank or out of the ditch.",
    "22.1": "A side scores a shot for each bowl nearer the jack than the opponent's nearest.",
    "23.1": "The shots are counted once the last bowl has stopped, between the nearest points of "
    "jack and bowl.",
    "24.1": "An end is tied if the two sides' nearest bowls both touch the jack or are the same "
    "distance from it, or if no bowl is live.",
    "24.3": "A tied end counts as played, and the side that started it starts the next.",
    "25": "The last player of an end need not deliver the last bowl. The choice is final.",
    "26": "The side with more shots wins. A knockout game stops once one side cannot catch up.",
    "28": "A level knockout game goes to extra ends, each with a toss, until a side scores.",
    "37.5.3": "A bowl that a dead bowl moves is put back.",
    "38.5": "A jack that a dead bowl moves is put back.",
    "55.1": "The sides bowl in turn, from the leads to the skips. Singles is to 21 shots, and any "
    "beyond that are not counted; team games are over a number of ends.",
    "56.1": "Sets play is the better of two sets, each won on shots. A level set is drawn.",
    "56.2": "Level sets go to a three-end tie-breaker, then to single ends until a side scores.",
    "56.4": "The winner of the first set starts the second. There is a toss for the tie-breaker.",
    "56.5": "A jack that would be dead goes on a spot 2 m from the ditch. With three spots, it is "
    "1.5 m from the centre line on the side that the jack left by.",
}
RULES = {f"Law {number}": text for number, text in _LAWS.items()} | {RULE: RULE_TEXT}

GLOSSARY = {
    "aim point": "Where the line of delivery crosses the length of the shot. It is far wider than "
    "the bowl ever goes.",
    "allowance": "The green and weight that you add or take off for what the rink will do.",
    "back bowl": "A bowl played behind the head, in case the jack is moved.",
    "backhand": "For a right-hander, out to the left and drawing right.",
    "bank": "The raised edge behind the ditch.",
    "bias": "The lopsided shape that makes a bowl curve, more and more as it slows.",
    "blocker": "A short bowl that stands in the opponent's line.",
    "dead end": "An end whose jack is dead. It is played again.",
    "ditch": "The trough around the green. Only the jack and touchers are live in it.",
    "draw": "A bowl played to stop at a spot; also the width of its curve.",
    "drive": "A fast, nearly straight bowl, to break up the head.",
    "end": "One jack and all the bowls played to it.",
    "forehand": "For a right-hander, out to the right and drawing left.",
    "green": "The lawn; also the width of a line. More green is wider, and less is narrower.",
    "handicap": "A start, or a lower target, that gives the weaker side a fair game.",
    "head": "The jack and the live bowls around it.",
    "jack": "The small white ball that the bowls are played to.",
    "jack high": "Level with the jack, as seen from the mat.",
    "lead": "A team's first player, who places the mat and delivers the jack.",
    "line": "The direction in which a bowl leaves the hand.",
    "mat line": "The mat's front edge. Distances are measured from its centre.",
    "pace": "The seconds that a bowl takes to stop at 27 m. A faster green takes longer, and "
    "draws wider.",
    "rink": "The strip of the green that one game is played on.",
    "run": "A slope too slight to see, which takes bowls off their line.",
    "shot": "A point; also the bowl nearest the jack.",
    "shoulder": "The widest point of a bowl's path.",
    "skip": "A team's captain, who bowls last.",
    "toucher": "A bowl that met the jack on its way. It is chalked, and stays live in the ditch.",
    "trail": "To carry the jack back with a bowl.",
    "trial end": "An end before the game that is not scored, played to learn the rink.",
    "weight": "The speed of a delivery.",
    "yard on": "A bowl with enough weight to run about a yard past its target.",
}

LIMITS = (
    "The bias is fitted to one measured green, since World Bowls publishes no figure for it.",
    "On a slow green the draw is too narrow: it misses World Bowls' floor of 750 mm at 10 s.",
    "The venues' humps, runs and winds are choices: we know of no survey of a real green.",
    "Spin gives no follow-through, unless the contact model is changed, and nothing jumps.",
    "Restitution, the bank and the ditch are estimates, with no measurement behind them.",
    "A bowl does not fall over after it stops, and no ball rests on top of another.",
)

GUIDE = (
    ("toss", "Take the mat to choose the length, or give it away to have the last bowl."),
    ("mat", "Place the mat on the centre line. At the back, it leaves room for any length."),
    ("jack", "Roll the jack at least 23 m, and short of the ditch. It is then centred."),
    ("play", "Finish nearest to the jack. Aim at a spot, and the bias draws the bowl in."),
    ("play", "Few greens are true. See what the last bowl did, and allow the opposite."),
    ("play", "A bad release says nothing of the green. Allow only for what the ground did."),
    ("play", "Either hand reaches the same spot. Change hands to go round a bowl in your way."),
    ("play", "A bowl that touches the jack is a toucher, and stays live even in the ditch."),
    ("play", "Holding? Put a bowl behind. Down? Push theirs out with a yard on, or drive."),
)
