"""The rules in brief (FIPJP, December 2020), the sport's words and a first lesson."""

from jackhigh.messages import msg, pmsg
from jackhigh_mechanisms.terms import RULE, RULE_TEXT, SCORING, SCORING_TEXT

RULES = {
    "Art. 1": msg(
        "Singles and doubles are played with three boules a player, and triples with two. A team's "
        "players may play in any order, each with their own boules."
    ),
    "Art. 2": msg(
        "A boule is hollow metal, 70.5 to 80 mm across, and weighs 650 to 800 g. At 11 and under "
        "it may be 65 mm and 600 g."
    ),
    "Art. 3": msg(
        "The jack is wood or an approved synthetic, 30 mm across, and weighs 10 to 18 g."
    ),
    "Art. 5": msg(
        "Any surface will do; a marked lane is 15 x 4 m, and at least 12 x 3 m. A game is to 13, "
        "or to 11 in leagues. A limited game that is level goes to a decider, in which a dead jack "
        "goes back on its mark. By custom, 13-0 is a fanny."
    ),
    "Art. 6": msg(
        "The winner of the toss places the circle and has one throw of the jack. If that fails, "
        "the opponents place the jack by hand on any valid spot."
    ),
    "Art. 7": msg(
        "A jack is valid 6 to 10 m from the circle's inner edge, and at least 0.5 m from the end "
        "line. The next circle goes where the jack finished, and may move back until 10 m fits. "
        "Children may play shorter."
    ),
    "Art. 9": msg(
        "The jack is dead once it is wholly over a line, or if it stops under 3 m or over 20 m "
        "from the circle. On the line, or hidden by a boule, it is live."
    ),
    "Art. 10": msg(
        "Nothing on the ground may be moved or flattened, except that the team about to play may "
        "fill one hole made by an earlier boule."
    ),
    "Art. 12": msg(
        "A jack moved by a boule is good where it stops. The 6 to 10 m no longer applies."
    ),
    "Art. 13": msg(
        "After the jack is knocked off the lane, the next end starts where it lay before."
    ),
    "Art. 14": msg(
        "With a dead jack the end is void, unless just one team has boules in hand. That team "
        "scores a point for each of them, whoever killed the jack."
    ),
    "Art. 16": msg(
        "The team that won the toss or last scored throws the jack and the first boule. After "
        "that, the team that does not hold the point plays. While no boule is in play, the teams "
        "alternate."
    ),
    "Art. 18": msg("A boule stays live wherever it goes, until it is dead under Art. 19."),
    "Art. 19": msg(
        "A boule is dead once it is wholly over a line, seen from above, even in flight. It stays "
        "dead if it comes back, and whatever it then moves is put back."
    ),
    "Art. 26": msg(
        "The tape measures the shortest gap between boule and jack. The nearest boule holds the "
        "point. Here, gaps within 0.1 mm are equal."
    ),
    "Art. 29": msg(
        "A team scores a point for each boule nearer than the opponents' best. If the best are "
        "level, the team that played last plays again and then the teams alternate; if nobody has "
        "a boule left, the end is void."
    ),
    RULE: RULE_TEXT,
    SCORING: SCORING_TEXT,
    "Rules for makers": msg(
        "The FIPJP approves a steel boule only if its hardness is 35 to 55 HRC."
    ),
    "Precision order": msg(
        "Five ateliers are shot in turn, each once from 6, 7, 8 and 9 m to the near edge of a 1 m "
        "circle. Equal totals go to one more shot at each atelier from 7 m."
    ),
    "Precision scoring": msg(
        "A shot must land inside the circle and touch the target first. It scores 1 for a hit, 3 "
        "for the target out of the circle, and 5 if the shooter's boule also stays in; but only 1 "
        "if either boule then touches an obstacle. The jack scores 3 if hit and 5 if it leaves the "
        "circle."
    ),
}

GLOSSARY: dict[str, str] = {
    pmsg("pétanque", "atelier"): msg("One of the five layouts of precision shooting."),
    pmsg("pétanque", "au fer"): msg(
        "A tir that strikes its target on the full, before the ground."
    ),
    pmsg("pétanque", "biberon"): msg("A boule that rests against the jack."),
    pmsg("pétanque", "boule"): msg("The hollow steel ball."),
    pmsg("pétanque", "carreau"): msg("A tir that knocks a boule out and stays in its place."),
    pmsg("pétanque", "circle"): msg("Where the thrower stands, with both feet on the ground."),
    pmsg("pétanque", "demi-portée"): msg(
        "A point that lands a little over half way and rolls the rest."
    ),
    pmsg("pétanque", "devant"): msg(
        "A boule in front of the jack. It is in the others' way, and a knock improves it."
    ),
    pmsg("pétanque", "donnée"): msg("The spot where a boule is meant to land."),
    pmsg("pétanque", "end"): msg(
        "One throw of the jack and all the boules after it; in French, a mène."
    ),
    pmsg("pétanque", "fanny"): msg("A game lost 13-0."),
    pmsg("pétanque", "holding"): msg("Having the boule nearest the jack."),
    pmsg("pétanque", "hole"): msg(
        "The mark of a landing, which upsets the next one. You may fill one before a boule."
    ),
    pmsg("pétanque", "jack"): msg("The small target ball; in French, the but or cochonnet."),
    pmsg("pétanque", "middle"): msg(
        "In triples, the player who both points and shoots; in French, the milieu."
    ),
    pmsg("pétanque", "P, M, S"): msg(
        "On the scoreboard, the boules left to the pointer, the middle and the shooter."
    ),
    pmsg("pétanque", "point"): msg(
        "To throw so as to stop near the jack. Also the unit of the score."
    ),
    pmsg("pétanque", "portée"): msg("A high lob that lands near the jack and runs little."),
    pmsg("pétanque", "roulette"): msg("A point that is rolled nearly all the way."),
    pmsg("pétanque", "tir"): msg("A shot to knock a ball away."),
}

LIMITS = (
    msg(
        "We know of no measurements of how a boule lands on gravel. The terrains are calibrated to "
        "another simulator's figures."
    ),
    msg(
        "On level ground, elite pointing misses by half as much as in the one report that we have."
    ),
    msg("A landing takes no time and no distance. A ball never rests in its crater."),
    msg(
        "A venue's slopes, stones and holes are choices. Its loose stones fall anew for each throw."
    ),
    msg("Still air has no drag, and spin gives no lift. There is no sidespin from the hand."),
    msg("Steel's restitution comes from a formula for solid spheres, and boules are hollow."),
    msg("All four lines are dead lines, as in a timed game. A dead ball touches nothing more."),
    msg("Every throw leaves from above the circle's centre, at a height fixed for each shot."),
)

GUIDE = (
    ("circle", msg("Everyone throws from this circle. Set it near the back, to leave room ahead.")),
    (
        "jack",
        msg(
            "Throw the small jack {low:.3g m} to {high:.3g m}. "
            "Boules score by finishing nearest to it.",
            low=6,
            high=10,
        ),
    ),
    ("place", msg("A bad throw gives the jack to the other team, who set it anywhere valid.")),
    ("play", msg("Aim where the boule should stop. A little short is good: it gets in their way.")),
    ("play", msg("Few lanes are true. If a boule strays, move your marker the other way.")),
    (
        "play",
        msg("The donnée is where it lands. Roll on smooth ground; lob over stones and boules."),
    ),
    ("play", msg("A bad release says nothing of the lane. Watch only what the ground did.")),
    ("play", msg("Turns do not alternate: whoever is further from the jack keeps playing.")),
    ("play", msg("If their boule is too good to beat, choose the tir and aim straight at it.")),
    ("play", msg("At the end, each boule nearer than their best scores one point.")),
)
