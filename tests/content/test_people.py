import unicodedata

import pytest

from merit import schema
from merit.content import people
from merit.errors import MeritError


def own(tmp_path, **lists):
    return people.names("own", {"own": schema.check(lists, people.NameLists, tmp_path / "wanted.yaml")})


def test_seventeen_origins_ship():
    assert len(people.shipped_origins()) == 17


@pytest.mark.parametrize("origin", people.shipped_origins())
def test_an_origin_has_enough_romanised_names(origin):
    names = people.names(origin)
    for entries in (*names.given.values(), *names.family.values()):
        assert len(set(entries)) >= 60
        letters = {letter for name in entries for letter in name if letter.isalpha()}
        assert all(unicodedata.name(letter).startswith("LATIN") for letter in letters)
    assert not set(names.given["female"]) & set(names.given["male"])


def test_family_names_follow_the_origins_custom():
    draws = (0.5, 0.0, 0.99999)
    assert people.names("russian").person("male", draws)["family"] == "Alekseev"
    assert people.names("russian").person("female", draws)["family"] == "Alekseeva"
    families = people.names("spanish").family["male"]
    assert people.names("spanish").person("male", draws)["family"] == f"{families[0]} {families[-1]}"


def test_a_list_may_be_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "women.txt").write_bytes("\ufeffZoe\u0308  Ann \r\n\r\n".encode())
    person = own(tmp_path, female="women.txt", male=["Bo"], family=["Ek"]).person("female", (0.99, 0, 0))
    assert (person["name"], person["listed"], person["female"]) == ("Zoë Ann Ek", "Ek, Zoë Ann", True)


def test_faker_fills_in_the_lists_not_given(tmp_path):
    names = own(tmp_path, faker="sv_SE", family=["Ek"])
    assert names.family["male"] == ("Ek",)
    assert "Anna" in names.given["female"]


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"female": ["A"], "male": ["B"]}, "give a list for family"),
        ({"faker": "xx_XX"}, "Faker has no names"),
        ({"faker": "en_US", "male": "absent.txt"}, "absent.txt: No such file"),
        ({"faker": "en_US", "male": []}, "male: .*at least 1"),
    ],
)
def test_bad_lists_are_refused(tmp_path, lists, message):
    with pytest.raises(MeritError, match=f"wanted.yaml.*{message}"):
        own(tmp_path, **lists)


def test_a_mistyped_origin_gets_the_nearest():
    with pytest.raises(MeritError, match="did you mean 'spanish'"):
        people.names("spannish")
