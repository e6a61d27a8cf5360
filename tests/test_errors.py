from merit.errors import nearest


def test_a_guess_never_hides_the_valid_names():
    assert nearest("date", ["rate", "issued_on"]) == "did you mean 'rate'? Valid names: issued_on, rate"
    assert nearest("colour", ["rate", "issued_on"]) == "valid names: issued_on, rate"
    assert nearest("iban", ["IBAN"]) == "did you mean 'IBAN'?"


def test_of_many_names_the_closest_are_listed():
    hint = nearest("zip", [*(f"field_{number}" for number in range(99)), "zone_zip_code"])
    assert hint.endswith("zone_zip_code, ...")
