"""The protocol as JSON. A writer and its reader share the ground that has been sent."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar, cast, get_args

import msgspec
import numpy as np

from jackhigh import JackhighError, Verdict
from jackhigh.errors import plain
from jackhigh.messages import Message, from_json, to_json
from jackhigh.scene import GroundMap, Marker, Scene
from jackhigh_play.protocol import checks
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.views import SeatView, SharedScene

T = TypeVar("T")
_Ground: TypeAlias = tuple[GroundMap | None, tuple[Marker, ...]]
"""A scene's slopes and stones."""

PLACES = 4
"""Arrays are rounded to a tenth of a millimetre."""
LONGEST = 10_000
"""Characters in a stranger's text."""
KEPT = 8
"""How many grounds each end remembers. A game has one for each direction."""


class _SentScene(msgspec.Struct, omit_defaults=True):
    scene: Scene
    place: int
    """Where its ground is kept."""
    ground: _Ground | None = None
    """Unless it is there already."""


_Changes = msgspec.defstruct(
    "_Changes",
    [(f.name, f.type | msgspec.UnsetType, msgspec.UNSET) for f in msgspec.structs.fields(SeatView)],
    tag="changes",
)
"""A view, as the fields in which it differs from the last."""


class Writer:
    """Encodes all that goes one way along one connection, in the order in which it is sent.

    For a client that has no catalogues, `say` turns each text into the words to show. Such a
    client is a browser, which is sent the slopes at half their detail.
    """

    def __init__(self, say: Callable[[str], str] | None = None) -> None:
        self._grounds: dict[int, _Ground] = {}
        self._last: SeatView | None = None
        self._sent, self._say = 0, say
        self._encoder = msgspec.json.Encoder(enc_hook=self._plain)

    def encode(self, value: object) -> bytes:
        """One line of JSON, without its line end."""
        if isinstance(value, SeatView):
            last, self._last = self._last, value
            if value.opening or last is None:
                self._grounds.clear()  # The client may have missed the view that had them.
            else:
                value = _changes(last, value)
        return self._encoder.encode(_said(value, self._say) if self._say else value)

    def _plain(self, value: Any) -> object:
        if isinstance(value, Message):
            return self._say(value) if self._say else to_json(value)
        if isinstance(value, SharedScene):
            return self._sent_scene(value.scene)
        return _array(_Same(value)) if isinstance(value, np.ndarray) else value.item()

    def _sent_scene(self, scene: Scene) -> _SentScene:
        stones = tuple(marker for marker in scene.markers if marker.kind == "stone")
        rest = tuple(marker for marker in scene.markers if marker.kind != "stone")
        bare, ground = replace(scene, slopes=None, markers=rest), (scene.slopes, stones)
        for place, known in self._grounds.items():
            if known[1] == stones and _same(known[0], scene.slopes):
                return _SentScene(bare, place)
        place, self._sent = self._sent % KEPT, self._sent + 1
        self._grounds[place] = ground
        slopes = _halved(scene.slopes) if self._say and scene.slopes else scene.slopes
        return _SentScene(bare, place, (slopes, tuple(map(_rounded, stones))))


class Reader(Generic[T]):
    """Decodes what one `Writer` wrote, as values of `kind`.

    Unless the writer is `trusted`, its control characters are spelt out and its figures checked.
    """

    def __init__(self, kind: Any, *, trusted: bool = False) -> None:
        self._trusted = trusted
        self._grounds: dict[int, _Ground] = {}
        self._last: SeatView | None = None
        kinds = kind | _Changes if SeatView in (kind, *get_args(kind)) else kind
        self._decoder = msgspec.json.Decoder(kinds, dec_hook=self._value)

    def decode(self, line: bytes) -> T:
        """Raises `JackhighError` if the line is not of the protocol."""
        try:
            value = self._decoder.decode(line)
            if isinstance(value, _Changes):
                value = self._changed(value)
            if not (self._trusted or isinstance(value, Command)):
                checks.check(value)
        except (msgspec.DecodeError, ValueError, OverflowError, RecursionError) as error:
            raise JackhighError(plain(f"not understood: {error}")) from error
        if isinstance(value, SeatView):
            self._last = value
        return cast(T, value)

    def _changed(self, changes: msgspec.Struct) -> SeatView:
        if self._last is None:
            raise msgspec.DecodeError("changes came before any view")
        given = msgspec.structs.asdict(changes).items()
        return msgspec.structs.replace(
            self._last, **{k: v for k, v in given if v is not msgspec.UNSET}
        )

    def _value(self, kind: Any, data: Any) -> object:
        if kind is Message:
            return from_json(data if self._trusted else _spelt_out(data))
        if kind is SharedScene:
            return SharedScene(self._scene(msgspec.convert(data, _SentScene, dec_hook=self._value)))
        array = np.array(data)
        return array if array.dtype == bool else array.astype(float)

    def _scene(self, sent: _SentScene) -> Scene:
        if not self._trusted:
            slopes, stones = sent.ground or (None, ())
            checks.check((sent.scene, slopes))
            checks.check(stones, checks.MOST_POINTS)
            if any(stone.kind != "stone" for stone in stones):
                raise ValueError("an impossible ground")
        if sent.ground is not None:
            self._grounds[sent.place % KEPT] = sent.ground
        if sent.place not in self._grounds:
            raise ValueError("its ground was never sent")
        slopes, stones = self._grounds[sent.place]
        return replace(sent.scene, slopes=slopes, markers=(*stones, *sent.scene.markers))


def _changes(last: SeatView, view: SeatView) -> msgspec.Struct:
    fields = ((name, getattr(view, name)) for name in view.__struct_fields__)
    return _Changes(**{name: now for name, now in fields if now != getattr(last, name)})


class _Same:
    """An array, as a key that is equal only for that very array."""

    def __init__(self, array: np.ndarray[Any, Any]) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.array is self.array


@lru_cache(maxsize=16)
def _array(key: _Same) -> msgspec.Raw:
    """A motion is large, and goes to each client in turn, so it is written once."""
    array = key.array if key.array.dtype == bool else key.array.astype(float).round(PLACES)
    return msgspec.Raw(msgspec.json.encode(array.tolist()))


def _spelt_out(data: Any) -> Any:
    """A message's JSON, with nothing left in it that could drive a terminal."""
    if isinstance(data, dict):
        return {key: _spelt_out(each) for key, each in data.items()}
    if isinstance(data, str) and len(data) > LONGEST:
        raise ValueError("an impossible text")
    return plain(data) if isinstance(data, str) else data


def _said(value: Any, say: Callable[[str], str]) -> Any:
    """A plugin's plain string may name a side too, and the encoder has no hook for one."""
    if isinstance(value, str):
        return say(value) if value else ""
    if isinstance(value, msgspec.Struct):
        fields = {name: _said(getattr(value, name), say) for name in value.__struct_fields__}
        return type(value)(**fields)
    if isinstance(value, Verdict):
        return Verdict(value.rule, say(value.text), say(value.moment))
    if isinstance(value, dict):
        return {key: _said(each, say) for key, each in value.items()}
    if isinstance(value, tuple) and value and not _is_figures(value[0]):
        return [_said(each, say) for each in value]
    return value


def _is_figures(value: object) -> bool:
    return isinstance(value[0] if isinstance(value, tuple) and value else value, float)


def _same(one: GroundMap | None, another: GroundMap | None) -> bool:
    if one is None or another is None or one is another:
        return one is another
    return all(np.array_equal(getattr(one, n), getattr(another, n)) for n in one.__slots__)


def _halved(ground: GroundMap) -> GroundMap:
    kept = np.ix_(*(np.linspace(0, n - 1, n // 2 + 1).astype(int) for n in ground.height.shape))
    maps = (each[kept] for each in (ground.height, ground.drag, ground.softness))
    return GroundMap(ground.low, ground.high, *maps)


def _rounded(stone: Marker) -> Marker:
    x, y, z = (round(each, PLACES) for each in stone.at)
    return replace(stone, at=(x, y, z), radius=round(stone.radius, PLACES))
