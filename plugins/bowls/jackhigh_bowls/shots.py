"""Everything that a player can do."""

from dataclasses import replace

from jackhigh import Setting, Shot
from jackhigh.messages import msg, pmsg

TURNS = {"forehand": 1.0, "backhand": -1.0}
"""A right-hander's forehand goes out to the right and turns left."""

HAND = Setting(
    "hand",
    "forehand",
    msg("The forehand goes out to the right and draws left; the backhand mirrors it."),
    choices=tuple(TURNS),
)
THROUGH = Setting(
    "through",
    1.0,
    msg("How far past its target the bowl would run."),
    unit="m",
    low=0.25,
    high=12.0,
    step=0.25,
)
YARD_OR_TWO = replace(THROUGH, high=2.0)
WELL_THROUGH = replace(THROUGH, default=5.0, low=YARD_OR_TWO.high, step=0.5)
POWER = Setting("power", 8.0, msg("The drive's speed."), unit="m/s", low=7.0, high=12.0, step=0.5)
SPEED = Setting("speed", 3.9, msg("The weight."), unit="m/s", low=0.5, high=12.0, step=0.02)
ANGLE = Setting(
    "angle", 0.0, msg("The line; right is positive."), unit="°", low=-45, high=45, step=0.25
)
LAUNCH = (SPEED, ANGLE)

DRAW = Shot(
    "draw", pmsg("a shot", "Draw"), msg("Roll a bowl to stop on a spot."), "point", (HAND,), LAUNCH
)
YARD_ON = Shot(
    "yard-on",
    msg("Yard on"),
    msg("A little over weight, to push a bowl out or trail the jack and stay in the head."),
    "strike",
    (HAND, YARD_OR_TWO),
    LAUNCH,
)
RUNNING = Shot(
    "running-shot",
    msg("Running shot"),
    msg("Firm and narrow, to take a bowl out of the head or carry the jack well back."),
    "strike",
    (HAND, WELL_THROUGH),
    LAUNCH,
)
DRIVE = Shot(
    "drive",
    msg("Drive"),
    msg("Fast and nearly straight, to take out a bowl, ditch the jack or kill the end."),
    "strike",
    (HAND, POWER),
    LAUNCH,
)
JACK = Shot(
    "jack", msg("Deliver the jack"), msg("Roll the jack to set the length."), "point", (), LAUNCH
)
SET_JACK = Shot(
    "set-jack", msg("Set the jack"), msg("A trial end's jack goes at any length."), "place"
)
MAT = Shot("mat", msg("Place the mat"), msg("Lay the mat on the centre line."), "place")
TAKE_MAT = Shot("take-mat", msg("Take the mat"), msg("Set the length, and bowl first."), "call")
GIVE_MAT = Shot(
    "give-mat", msg("Give the mat away"), msg("Let them start, and have the last bowl."), "call"
)
DECLINE = Shot("decline", msg("Decline the last bowl"), msg("Leave the head as it lies."), "call")
SKIP_TRIALS = Shot("skip-trials", msg("Skip the trial ends"), msg("Start the game now."), "call")
MEASURE = Shot("measure", msg("Count the head"), msg("Every bowl has been played."), "call")
POWER_PLAY = Shot(
    "power-play", msg("Power play"), msg("Double your shots in this end."), "call", tactical=True
)
KEEP = Shot(
    "keep-power-play", msg("No power play"), msg("Keep it for a later end."), "call", tactical=True
)

BOWLS = (DRAW, YARD_ON, RUNNING, DRIVE)
CALLS = (TAKE_MAT, GIVE_MAT, DECLINE, MEASURE, SKIP_TRIALS, POWER_PLAY, KEEP)
SHOTS = (*BOWLS, JACK, SET_JACK, MAT, *CALLS)
