"""The `photos:` block of a requirements file."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from merit import resources
from merit.blueprint.distribution import Distribution
from merit.errors import nearest
from merit.schema import FileName, Range, Section

MIN_SIDE_PX = 128
MAX_SIDE_PX = 4608
MAX_PROPS = 12
_BLOCKS = {"camera"}
_NOT_COMPARED = {"stated", "device", "assets"}  # a device changes no photo, and files count by their content

Device = Literal["auto", "cpu", "gpu", "optix", "cuda", "hip", "metal", "oneapi"]
Dense = Literal["uv", "backward", "depth", "normals", "albedo", "mask", "corners", "characters"]


@cache
def _presets() -> dict[str, Any]:
    return json.loads((resources.ASSETS / "photo" / "presets.json").read_bytes())


def _preset(name: str) -> dict[str, Any]:
    """What it sets, with what it takes from the preset that it is `like`."""
    own = dict(_presets().get(name, {}))
    like = _preset(own.pop("like")) if "like" in own else {}
    return like | own | {"camera": like.get("camera", {}) | own.get("camera", {})}


def names(choice: str) -> list[str]:
    """Every valid name of a choice such as `shape`."""
    return list(_presets()["default"][choice])


def _as_weights(value: Any) -> Any:
    if isinstance(value, str):
        return {value: 1}
    if isinstance(value, list | tuple):
        return dict.fromkeys(map(str, value), 1)
    return value


def _of(choice: str) -> AfterValidator:
    def check(weights: dict[str, float]) -> dict[str, float]:
        valid = names(choice)
        for name in weights:
            if name not in valid:
                raise ValueError(f"unknown name '{name}', {nearest(name, valid)}")
        if not any(weights.values()):
            raise ValueError("at least one weight must be above 0")
        # A fixed order, so that the order in the file changes no draw.
        return {name: weights[name] for name in valid if weights.get(name)}

    return AfterValidator(check)


def _within(low: float, high: float) -> AfterValidator:
    def check(distribution: Distribution) -> Distribution:
        if distribution.ends[0] < low or distribution.ends[1] > high:
            reach = " to ".join(f"{end:g}" for end in dict.fromkeys(distribution.ends))
            raise ValueError(f"must stay between {low:g} and {high:g} (got {reach})")
        return distribution

    return AfterValidator(check)


Weights = Annotated[dict[str, Annotated[float, Field(ge=0, le=1e9)]], BeforeValidator(_as_weights)]
_Side = Annotated[int, Field(ge=MIN_SIDE_PX, le=MAX_SIDE_PX)]
_Count = Annotated[int, Field(ge=0, le=MAX_PROPS)]


class CameraOptions(Section):
    """Lengths are those of a camera with a 36 mm sensor; pixels are those of the photo."""

    focal_mm: Annotated[Distribution, _within(18, 200)]
    f_number: Annotated[Distribution, _within(1.4, 64)]
    fill: Annotated[Distribution, _within(0.2, 3)]
    height_m: Annotated[Distribution, _within(0.15, 5)] | None = None  # replaces `fill`
    shift: Annotated[Distribution, _within(0, 0.5)]
    pitch_deg: Annotated[Distribution, _within(-55, 55)]
    yaw_deg: Annotated[Distribution, _within(-55, 55)]
    roll_deg: Annotated[Distribution, _within(-360, 360)]
    distortion: Annotated[Distribution, _within(-0.12, 0.12)]
    blur_px: Annotated[Distribution, _within(0, 5)]
    motion_px: Annotated[Distribution, _within(-30, 30)]  # a draw below 0 is a steady hand
    exposure_ev: Annotated[Distribution, _within(-3, 2)]
    white_balance: Annotated[Distribution, _within(-0.5, 0.5)]
    noise: Annotated[Distribution, _within(0, 20)]
    sharpening: Annotated[Distribution, _within(0, 3)]
    jpeg_quality: Annotated[Distribution, _within(10, 100)]


class PhotoOptions(Section):
    """Whatever is left out comes from `preset`, and is filled in on validation."""

    share: float = Field(1, ge=0, le=1)
    size: tuple[_Side, _Side] = (1440, 1920)
    turn_frame: bool = True  # a page that lies wider than high gets a landscape photo
    engine: Literal["split", "cycles", "eevee"] = "split"
    samples: int | None = Field(None, ge=1, le=4096)
    device: Device = "auto"
    preset: Literal["default", "mild", "paper", "hard"] = "default"
    dense: list[Dense] = Field(default_factory=list)
    pages_per_scene: int = Field(1, ge=1, le=1000)
    watermark: str | None = Field(None, min_length=1, max_length=60)
    assets: FileName | None = None
    assets_share: float = Field(0.5, ge=0, le=1)

    shape: Annotated[Weights, _of("shape")] = Field(default_factory=dict)
    surface: Annotated[Weights, _of("surface")] = Field(default_factory=dict)
    printer: Annotated[Weights, _of("printer")] = Field(default_factory=dict)
    style: Annotated[Weights, _of("style")] = Field(default_factory=dict)
    scanner: Annotated[Weights, _of("scanner")] = Field(default_factory=dict)
    light: Annotated[Weights, _of("light")] = Field(default_factory=dict)
    desk: Annotated[Weights, _of("desk")] = Field(default_factory=dict)
    shadow: Annotated[Weights, _of("shadow")] = Field(default_factory=dict)
    props: Annotated[Weights, _of("props")] = Field(default_factory=dict)
    prop_count: Range[_Count] = (0, 0)
    cover: float = Field(0, ge=0, le=1)  # the chance that a small prop lies on the page
    camera: CameraOptions = Field(default=None)  # type: ignore[assignment]  # the preset fills it
    stated: list[str] = []  # the keys that the user gave, such as `camera.noise`; validation fills it

    @property
    def wants_gpu(self) -> bool:
        """`split`'s small light pass is too little work to pay for a GPU's start, unless one is demanded."""
        return self.device != "cpu" and (self.device, self.engine) != ("auto", "split")

    @model_validator(mode="before")
    @classmethod
    def _fill_from_preset(cls, data: Any) -> Any:
        data = {} if data is None else data
        if not isinstance(data, Mapping):
            return data
        default, preset = _presets()["default"], _preset(str(data.get("preset")))
        camera = data.get("camera") or {}
        if isinstance(camera, Mapping):
            framed = {"height_m": None} if "fill" in camera else {}
            camera = {**default["camera"], **preset.get("camera", {}), **framed, **camera}
        return {"stated": sorted(_keys(data)), **default, **preset, **data, "camera": camera}

    def changed_from(self, stored: "PhotoOptions", *, every: bool = False) -> list[str]:
        """The keys that the user has changed. What a newer merit's preset fills otherwise is no change."""
        now, before = (_keys(options.model_dump(exclude=_NOT_COMPARED)) for options in (self, stored))
        keys = now if every else {*self.stated, *stored.stated}
        return sorted(key for key in keys if now.get(key) != before.get(key))


def completed(stored: Any) -> Any:
    """Options as a blueprint holds them. One that came later is as `mild` has it, which is to say off."""
    if not isinstance(stored, Mapping):
        return stored
    unfilled = sorted(stored.keys() - _preset("mild").keys())
    return {**_preset("mild"), "stated": unfilled, **stored}


def _keys(block: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    """Each option's value by its dotted key."""
    found: dict[str, Any] = {}
    for key, value in block.items():
        is_block = key in _BLOCKS and isinstance(value, Mapping | None)
        found |= _keys(value or {}, f"{above}{key}.") if is_block else {f"{above}{key}": value}
    return found
