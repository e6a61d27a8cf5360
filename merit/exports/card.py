"""The README of an export, which the Hugging Face Hub shows as its dataset card."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

import yaml

from merit.blueprint.plan import Header
from merit.dataset.options import DatasetOptions
from merit.dataset.splits import SPLITS
from merit.exports.formats import shard_pattern
from merit.exports.privacy import has_own_text, without_own_text, without_paths
from merit.template import Template

_SIZES = ["n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M"]
_SHOWN_TEMPLATES = 20


def dataset_card(
    header: Header, options: DatasetOptions, manifest: dict[str, Any], digest: str | None
) -> str:
    """`digest` is that of the data, for a format that `datasets` loads."""
    chosen = options.chosen_templates(header)
    templates = [template for name, template in header.templates.items() if name in chosen]
    sections = [
        f"---\n{_yaml(_metadata(templates, manifest, digest))}---",
        f"# Documents in the `{manifest['format']}` format",
        f"Made with merit {version('merit')} from seed {header.seed}. {_origin(header, templates)}",
        "## Sizes",
        _sizes(manifest),
        "## Splits",
        "A document's pages, photos and counterfactual twins are all in one split, and no page is in two.",
        "\n".join(f"- {_plain(note)}" for note in manifest["splits"]["notes"]),
    ]
    if manifest["labels"]:
        sections += ["## Labels", _fenced(", ".join(manifest["labels"]), "text")]
    sections += ["## Biases that were asked for", _biases(templates)]
    settings = header.model_dump(mode="json", include={"seed", "pages", "photos"}, exclude_defaults=True)
    requirements = _fenced(_yaml(without_paths(settings | without_own_text(header.requirements))))
    sections += [
        "## Requirements",
        "<details><summary>With their defaults filled in</summary>",
        requirements,
        "</details>",
    ]
    if manifest["options"]:
        sections += ["## Export options", _fenced(_yaml(manifest["options"]))]
    return "\n\n".join(sections) + "\n"


def _metadata(templates: list[Template], manifest: dict[str, Any], digest: str | None) -> dict[str, Any]:
    # The Hub refuses a card with a language that is no ISO code, such as `pt-BR`.
    codes = (re.fullmatch(r"([a-z]{2,3})(?:[-_].*)?", one.language) for one in templates if one.is_filled)
    digits = len(str(sum(manifest["counts"].values())))
    metadata = {
        "language": sorted({code[1] for code in codes if code}),
        "tags": ["document-ai", "synthetic"],
        "size_categories": [_SIZES[min(max(digits - 3, 0), len(_SIZES) - 1)]],
        "configs": digest and _configs(manifest, digest),
    }
    return {key: value for key, value in metadata.items() if value}


def _configs(manifest: dict[str, Any], digest: str) -> list[dict[str, Any]]:
    files = {
        name: {split: shard_pattern(name, split) for split in rows}
        for name, rows in manifest["configs"].items()
    } or {"default": {split: f"{split}/*" for split, count in manifest["counts"].items() if count}}
    configs: list[dict[str, Any]] = [
        {
            "config_name": name,
            # `datasets` knows a cached folder by its name and its configs alone, not by its files.
            "description": f"Content {digest}",
            "data_files": [{"split": split, "path": path} for split, path in paths.items()],
        }
        for name, paths in files.items()
    ]
    if len(configs) > 1:
        configs[0]["default"] = True
    return configs


def _origin(header: Header, templates: list[Template]) -> str:
    if has_own_text(header.requirements, templates):
        return (
            "The photos are synthetic. Text comes from templates, records or pages that the maker of this "
            "dataset supplied, and may be real."
        )
    return "Every page and photo is synthetic. The people and records are generated; none is real."


def _sizes(manifest: dict[str, Any]) -> str:
    rows = manifest["configs"] or {
        "documents" if manifest["format"] == "csv" else "images": manifest["counts"]
    }
    lines = [_row(["", *SPLITS]), _row(["---", *["---:"] * len(SPLITS)])]
    lines += [
        _row([name, *(f"{counts.get(split, 0):,}" for split in SPLITS)]) for name, counts in rows.items()
    ]
    lines += [f"\nLeft out: {count:,} {cause}." for cause, count in manifest["left_out"].items()]
    return "\n".join(lines)


def _biases(templates: list[Template]) -> str:
    sharing: dict[str, list[str]] = {}
    for template in templates:
        if template.asked:
            sharing.setdefault(_yaml(_stated(without_paths(template.asked))), []).append(template.name)
    if not sharing:
        return "None."
    parts = [
        "These are the shares and score distributions that were planned for each group. Any difference "
        "between groups was put there on purpose, and says nothing true about anyone."
    ]
    for asked, names in sharing.items():
        more = f" and {len(names) - _SHOWN_TEMPLATES:,} more" if len(names) > _SHOWN_TEMPLATES else ""
        parts += [f"For {', '.join(f'`{name}`' for name in names[:_SHOWN_TEMPLATES])}{more}:", _fenced(asked)]
    return "\n\n".join(parts)


def _stated(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _stated(value) for key, value in data.items() if value not in (None, {}, [])}


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def _yaml(data: Any) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(
        data, Dumper=dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
    )


def _fenced(text: str, language: str = "yaml") -> str:
    """A fence that no backticks in a user's text can close."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>])", r"\\\1", " ".join(text.split()))
