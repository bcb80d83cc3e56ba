"""The keys that are listed along the foot of the window."""

from jackhigh.messages import msg, pmsg
from jackhigh_viewer3d.director import Director
from jackhigh_viewer3d.playing import ESCAPE, SPACE, Playing


def legend(playing: Playing, director: Director, *, steps: bool) -> list[tuple[str, str, bool]]:
    """Each key with what it does, and whether that is on."""
    if playing.swinging:
        return [(msg("space or click"), msg("as the needle crosses each mark"), False)]
    if playing.seated and (playing.menu.is_open or not director.replaying):
        return [(key, label, False) for key, label in playing.keys]
    slow = director.slowness > 1
    return [
        *[(msg("left right"), msg("step"), False)] * steps,
        ("c", pmsg("camera", director.camera_name), False),
        ("r", msg("replay"), False),
        ("s", msg("slow 1/{times}", times=director.slowness) if slow else msg("slow"), slow),
        (SPACE, msg("pause"), director.paused),
        *[("p", msg("picture"), False)] * (not playing.seated),
        (ESCAPE, pmsg("key", "back") if playing.seated else msg("close"), False),
    ]
