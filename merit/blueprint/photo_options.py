"""The `photos:` block of a requirements file."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from merit import resources
from merit.blueprint.distribution import Distribution
from merit.errors import nearest
from merit.model import Stock
from merit.schema import Chance, FileName, Range, Section

MIN_SIDE_PX = 128
MAX_SIDE_PX = 4608
MAX_PROPS = 12
MIN_DESK_MM, MAX_DESK_MM = 20, 10_000
_SIZE_PX = (1440, 1920)
_BLOCKS = {"camera", "stocks", "thermal", "card"}
_CHOICES = {"shape", "surface", "print", "printer", "style", "scanner", "light", "desk", "shadow", "props"}
_NOT_COMPARED = {"stated", "device", "assets"}  # a device changes no photo, and files count by their content

Device = Literal["auto", "cpu", "gpu", "optix", "cuda", "hip", "metal", "oneapi"]
Dense = Literal["uv", "backward", "depth", "normals", "albedo", "mask", "corners", "characters"]


@cache
def _presets() -> dict[str, Any]:
    return json.loads((resources.ASSETS / "photo" / "presets.json").read_bytes())


def _layers(preset: str) -> list[Any]:
    """The presets that fill in what is left out, each overriding those before it."""
    own = dict(_presets().get(preset, {}))
    like = own.pop("like", "default")
    return [own] if preset == "default" else [*_layers(like), own]


def _stock(stock: str) -> dict[str, Any]:
    """Its own defaults. Of a choice that is listed here, only these names suit it."""
    return _presets()["default"]["stocks"][stock]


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
    denoising: Annotated[Distribution, _within(0, 20)]
    sharpening: Annotated[Distribution, _within(0, 3)]
    jpeg_quality: Annotated[Distribution, _within(10, 100)]


class Look(Section):
    """How the photos of one stock look."""

    shape: Annotated[Weights, _of("shape")] = Field(default_factory=dict)
    surface: Annotated[Weights, _of("surface")] = Field(default_factory=dict)
    print: Annotated[Weights, _of("print")] = Field(default_factory=dict)
    printer: Annotated[Weights, _of("printer")] = Field(default_factory=dict)
    style: Annotated[Weights, _of("style")] = Field(default_factory=dict)
    scanner: Annotated[Weights, _of("scanner")] = Field(default_factory=dict)
    light: Annotated[Weights, _of("light")] = Field(default_factory=dict)
    desk: Annotated[Weights, _of("desk")] = Field(default_factory=dict)
    shadow: Annotated[Weights, _of("shadow")] = Field(default_factory=dict)
    props: Annotated[Weights, _of("props")] = Field(default_factory=dict)
    prop_count: Range[_Count] = (0, 0)
    cover: Chance = 0  # that a small prop lies on the page
    underneath: Chance = 0  # that other papers lie under it
    stamps: Chance = 0  # that an office has stamped it
    notes: Chance = 0  # that someone has written on it
    camera: CameraOptions = Field(default=None)  # type: ignore[assignment]  # the preset fills it


class Stocks(Section):
    thermal: Look
    card: Look

    @model_validator(mode="after")
    def _suited(self) -> "Stocks":
        for stock, look in self:
            for choice, suiting in _stock(stock).items():
                for name in getattr(look, choice) if choice in _CHOICES else ():
                    if name not in suiting:
                        raise ValueError(
                            f"the {choice} of a {stock} cannot be '{name}', {nearest(name, suiting)}"
                        )
        return self


class PhotoOptions(Look):
    """Whatever is left out comes from `preset`, and is filled in on validation. Its own look is paper's."""

    share: Chance = 1
    size: tuple[_Side, _Side] = _SIZE_PX
    turn_frame: bool = True  # a page that lies wider than high gets a landscape photo
    engine: Literal["split", "cycles", "eevee"] = "split"
    samples: int | None = Field(None, ge=1, le=4096)
    device: Device = "auto"
    preset: Literal["default", "mild", "paper", "hard"] = "default"
    dense: list[Dense] = Field(default_factory=list)
    pages_per_scene: int = Field(1, ge=1, le=1000)
    watermark: str | None = Field(None, min_length=1, max_length=60)
    assets: FileName | None = None
    assets_share: Chance = 0.5
    desk_width_mm: float = Field(
        600, ge=MIN_DESK_MM, le=MAX_DESK_MM
    )  # of the user's pictures, unless a name says its own
    stocks: Stocks = Field(default=None)  # type: ignore[assignment]
    stated: list[str] = []  # the keys that the user gave, such as `camera.noise`; validation fills it

    def look(self, stock: Stock) -> Look:
        return self if stock == "paper" else getattr(self.stocks, stock)

    @property
    def wants_gpu(self) -> bool:
        """`split`'s small light pass is too little work to pay for a GPU's start, unless one is demanded."""
        return self.device != "cpu" and (self.device, self.engine) != ("auto", "split")

    @field_validator("stocks", mode="wrap")
    @classmethod
    def _unless_faulty(
        cls, stocks: Any, check: Callable[[Any], Stocks], info: ValidationInfo
    ) -> Stocks | None:
        """A mistake in what holds for all stocks is reported once, not for each."""
        return check(stocks) if info.data.keys() >= Look.model_fields.keys() else None

    @model_validator(mode="before")
    @classmethod
    def _fill_from_preset(cls, data: Any) -> Any:
        data = {} if data is None else data
        if not isinstance(data, Mapping):
            return data
        default, *presets = _layers(str(data.get("preset", "default")))
        layers = [*presets, _for_size(_merged([default, *presets]), data), data]
        stocks = data.get("stocks") or {}
        if isinstance(stocks, Mapping):
            stocks = {**stocks} | {
                stock: _merged(
                    [
                        _suiting(default, stock),
                        own,
                        *(_suiting(one, stock) for one in layers),
                        stocks.get(stock),
                    ]
                )
                for stock, own in default["stocks"].items()
            }
        return {"stated": sorted(_keys(data)), **_merged([default, *layers]), "stocks": stocks}

    def changed_from(self, stored: "PhotoOptions", *, every: bool = False) -> list[str]:
        """The keys that the user has changed. What a newer merit's preset fills otherwise is no change."""
        now, before = (_keys(options.model_dump(exclude=_NOT_COMPARED)) for options in (self, stored))
        keys = now if every else {*self.stated, *stored.stated}
        return sorted(key for key in keys if now.get(key) != before.get(key))


def _merged(layers: list[Any]) -> Any:
    merged: dict[str, Any] = {"camera": {}}
    for layer in filter(None, layers):
        if not isinstance(layer, Mapping):
            return layer  # for validation to name
        camera = layer.get("camera") or {}
        if isinstance(camera, Mapping) and isinstance(merged["camera"], Mapping):
            camera = {**merged["camera"], **({"height_m": None} if "fill" in camera else {}), **camera}
        merged = {**merged, **layer, "camera": camera}
    return merged


def _for_size(preset: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    """A smaller photo of the same scene has fewer pixels of blur. `mild` and `paper` keep theirs."""
    size = data.get("size")
    given = isinstance(size, list | tuple) and all(isinstance(side, int) for side in size)
    scale = max(max(size, default=0), MIN_SIDE_PX) / max(_SIZE_PX) if given else 1  # type: ignore[arg-type]
    if scale >= 1 or data.get("preset") in ("mild", "paper"):
        return {}
    blurs = {name: Distribution.model_validate(preset["camera"][name]) for name in ("blur_px", "motion_px")}
    return {
        "camera": {
            name: {key: round(x * scale, 4) for key, x in blur if x is not None}
            for name, blur in blurs.items()
        }
    }


def _suiting(layer: Mapping[str, Any], stock: str) -> dict[str, Any]:
    """Of options for all stocks, what holds for this one. A choice that has no name for it is passed over."""
    kept = {key: value for key, value in layer.items() if key in Look.model_fields}
    for key, own in _stock(stock).items():
        weights = _as_weights(kept.get(key))
        if key in _CHOICES and isinstance(weights, Mapping):
            kept[key] = {name: weight for name, weight in weights.items() if name in own and weight}
        if key in kept and (kept[key] == {} or own == 0):  # a chance of 0 is of what cannot be
            del kept[key]
    return kept


def completed(stored: Any) -> Any:
    """Options as a blueprint holds them. One that came later is as `mild` has it, which is to say off."""
    if not isinstance(stored, Mapping):
        return stored
    return {"stated": sorted(stored.keys() - Look.model_fields.keys())} | _merged(
        [_presets()["mild"], stored]
    )


def _keys(block: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    """Each option's value by its dotted key."""
    found: dict[str, Any] = {}
    for key, value in block.items():
        is_block = key in _BLOCKS and isinstance(value, Mapping | None)
        found |= _keys(value or {}, f"{above}{key}.") if is_block else {f"{above}{key}": value}
    return found
