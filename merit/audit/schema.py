"""The shape of an annotation. Further keys are allowed, as FUNSD readers allow them."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from merit.audit.faults import Problem
from merit.model import Annotation

_ANNOTATION = TypeAdapter(Annotation)


def schema_problems(data: Any) -> list[Problem]:
    try:
        _ANNOTATION.validate_python(data, strict=True)
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)
        return [("schema", f"{'.'.join(map(str, d['loc'])) or 'the file'}: {d['msg']}") for d in details]
    return []
