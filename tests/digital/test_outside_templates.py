"""Templates that other people saved from Word and LibreOffice."""

import pytest

from merit.errors import MeritError
from merit.fields import leaves
from tests.documents import entities

ITEMS = [{"desc": "2", "qty": 2, "price": "2"}, {"desc": "Nuts & <bolts>", "qty": 5, "price": "2"}]
VALUES = {
    "order": {"customer_name": "Noor", "items": ITEMS, "total_price": "2", "company_name": "Noor"},
    "nested_for": {
        "dishes": [
            {"name": "Soup", "ingredients": ["leek", "Soup"]},
            {"name": "Tart", "ingredients": ["leek"]},
        ],
        "authors": [{"name": "Soup", "books": [{"title": "One"}, {"title": "One"}]}],
    },
    "dynamic_table": {
        "col_labels": ["fruit", "stone", "thing"],
        "tbl_contents": [
            {"label": "red", "cols": ["apple", "red", "taxi"]},
            {"label": "red", "cols": list("abc")},
        ],
    },
    "vertical_merge": {"category": "2", "items": ITEMS, "total_price": "2"},
}


@pytest.mark.parametrize("name", VALUES)
def test_every_value_is_labelled_by_its_field(print_docx, outside, name):
    form = entities(print_docx(outside / "docxtpl" / f"{name}_tpl.docx", VALUES[name]))
    found = {(entity["field"], entity["text"]) for entity in form if "field" in entity}
    assert found == {(path, str(value)) for path, value in leaves(VALUES[name])}
    for entity in form:
        bare = ".".join(key for key in entity.get("field", "other").split(".") if not key.isdigit())
        assert entity["label"] == bare
    cells = [tuple(entity["cell"]) for entity in form if "cell" in entity and "field" in entity]
    assert len(set(cells)) == len(cells)


def test_a_broken_template_names_its_tag(print_docx, outside):
    with pytest.raises(MeritError, match=r"\{% endif %\} in the body, at \"I am the fifth"):
        print_docx(outside / "docxtpl" / "template_error_tpl.docx", {})
