import tracemalloc
from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from merit import MeritError
from merit.blueprint.plan import Header, Plan, document_id
from merit.dataset.splits import split_plan
from merit.model import Document
from merit.template import Template


def plan_of(count, twins=1, after=None, **templates):
    """`after` is the plan that the run had before."""
    counts = dict.fromkeys(templates, count)
    header = Header.model_construct(
        seed=1,
        templates={name: Template.model_construct(name=name, **about) for name, about in templates.items()},
        counts=counts,
        growth=[counts],
    )
    return Plan(
        header.grown_from(after.header) if after else header,
        lambda: (
            Document(document_id(name, index), name, index, {}, group=f"{name}-{index // twins}")
            for name in sorted(templates)
            for index in range(count)
        ),
    )


def placed(plan, **options):
    splits = split_plan(plan, **options)
    return {document.id: splits.of(document) for document in plan.documents()}


def schools(language, count):
    return {f"{language}{number}": {"language": language} for number in range(count)}


def sizes(plan, **options):
    return Counter(map(split_plan(plan, **options).of, plan.documents()))


@pytest.mark.parametrize(("count", "held"), [(1, 0), (2, 1), (3, 1), (7, 2), (98, 28)])
def test_templates_are_held_out_in_each_language_as_far_as_their_number_allows(count, held):
    plan = plan_of(10, **schools("en", count), **schools("es", 7))
    splits = split_plan(plan)
    assert Counter(name[:2] for name in splits.held_out) == +Counter(en=held, es=2)
    for document in plan.documents():
        if held or document.template.startswith("es"):
            assert (splits.of(document) == "test") == (document.template in splits.held_out)
    assert (f"{held} of {count} templates" if held else "none is held out") in splits.notes[0]


def test_the_only_template_of_a_kind_stays_in_training():
    plan = plan_of(10, **schools("en", 2), bill={"kind": "invoices"})
    assert all("bill" not in split_plan(plan, seed=seed).held_out for seed in range(20))


def test_one_file_under_two_names_is_held_out_as_one():
    plan = plan_of(5, a={"docx": "x"}, b={"docx": "x"}, c={"docx": "y"})
    assert {split_plan(plan, seed=seed).held_out for seed in range(20)} == {frozenset("ab"), frozenset("c")}


def test_twins_stay_together_and_shares_are_exact():
    plan = plan_of(400, twins=4, a={})
    splits, seen = split_plan(plan, "document", test=0.2, validation=0.25), defaultdict(set)
    for document in plan.documents():
        seen[document.family].add(splits.of(document))
    assert Counter(map(tuple, seen.values())) == {("train",): 60, ("validation",): 20, ("test",): 20}


@pytest.mark.parametrize(
    ("count", "expected"), [(1, ["train"]), (2, ["test", "train"]), (3, ["test", "train", "validation"])]
)
def test_tiny_runs_fill_training_first(count, expected):
    assert sorted(sizes(plan_of(count, a={})).elements()) == expected


@pytest.mark.parametrize("by", ["template", "document"])
@given(
    st.lists(st.tuples(st.integers(0, 12), st.lists(st.sampled_from("abcdefghi"))), max_size=4),
    st.integers(0, 9),
)
def test_a_run_that_grows_moves_no_document(by, steps, seed):
    count, names = 1, {"m": {}}
    plan = plan_of(count, twins=2, **names)
    for more, new in steps:
        before = placed(plan, by=by, seed=seed)
        count, names = count + more, {name: {} for name in new} | names
        plan = plan_of(count, twins=2, after=plan, **names)
        assert before.items() <= placed(plan, by=by, seed=seed).items()


def test_a_larger_run_in_a_new_folder_agrees_too():
    for templates in range(2, 12):
        small, large = plan_of(templates, **schools("en", templates)), plan_of(40, **schools("en", 15))
        assert placed(small).items() <= placed(large).items()


def test_a_template_that_joins_a_lone_one_is_held_out():
    splits = split_plan(plan_of(10, after=plan_of(10, m={}), a={}, m={}))
    assert splits.held_out == {"a"}
    assert "m was at first the only one" in splits.notes[0]


def test_the_seed_decides():
    plan = plan_of(30, **schools("en", 7))
    first, again, other = (list(map(split_plan(plan, seed=s).of, plan.documents())) for s in (None, 1, 2))
    assert first == again != other


def test_named_templates_are_the_whole_test_split():
    plan = plan_of(10, **schools("en", 3), **schools("es", 1))
    splits = split_plan(plan, hold_out=["en1"])
    assert {document.template for document in plan.documents() if splits.of(document) == "test"} == {"en1"}


def test_a_large_plan_takes_little_memory():
    plan = plan_of(10_000, a={})
    tracemalloc.start()
    split_plan(plan)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150_000
    assert sizes(plan) == pytest.approx({"train": 8_100, "validation": 900, "test": 1_000}, abs=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "templates"}, "did you mean 'template'"),
        ({"hold_out": ["b"]}, "'b'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(MeritError, match=message):
        split_plan(plan_of(3, a={}), **options)
