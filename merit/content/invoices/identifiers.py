"""VAT ids and bank accounts whose check digits are right."""

from random import Random
from string import ascii_uppercase

from stdnum import iban, luhn
from stdnum.at import uid
from stdnum.es import ccc, cif
from stdnum.gb import vat as gb_vat
from stdnum.ie import vat as ie_vat
from stdnum.iso7064 import mod_11_10
from stdnum.lt import pvm
from stdnum.us import rtn


def _digits(count: int, rng: Random) -> str:
    return str(rng.randrange(10 ** (count - 1), 10**count))


def tax_ids(country: str, name: str, rng: Random) -> dict[str, str]:
    """A company's `vat_id`, or its `tax_id` where there is no VAT."""
    body = _digits(7, rng)
    if country == "US":
        return {"tax_id": f"{rng.choice([20, 26, 27, 36, 45, 46, 47, 81, 82, 83, 84])}-{body}"}
    if country == "FR":  # the VAT id holds the SIREN
        siren = f"{rng.randint(3, 9)}{body}"
        siren += luhn.calc_check_digit(siren)
        return {"vat_id": f"FR{(12 + 3 * int(siren)) % 97:02}{siren}", "company_id": siren}
    if country == "GB":
        number = f"{body}{-gb_vat.checksum(body + '00') % 97:02}"
    elif country == "IE":
        number = body + ie_vat.calc_check_digit(body)
    elif country == "ES":
        stem = ("A" if name.endswith("S.A.") else "B") + body
        number = stem + cif.calc_check_digits(stem)[0]
    elif country == "DE":
        stem = f"{rng.randint(1, 3)}{body}"
        number = stem + mod_11_10.calc_check_digit(stem)
    elif country == "AT":
        number = f"U{body}{uid.calc_check_digit('U' + body)}"
    else:
        number = f"{body}1{pvm.calc_check_digit(body + '1')}"
    return {"vat_id": country + number}


def bank_account(country: str, bank: str, rng: Random) -> dict[str, str]:
    """`iban` and `bic`, and the national numbers that invoices print instead or as well."""
    code = "".join(rng.sample([c for c in bank.upper() if c in ascii_uppercase], 4))
    found = {"bic": f"{code}{country}{rng.choice('23BDFLM')}{rng.choice('1235MPX')}"}
    if country == "US":
        routing = f"{rng.randint(1, 12):02}{_digits(6, rng)}"
        return found | {
            "routing_number": routing + rtn.calc_check_digit(routing),
            "account": _digits(10, rng),
        }
    if country in ("GB", "IE"):
        sort_code, account = _digits(6, rng), _digits(8, rng)
        national = code + sort_code + account
        if country == "GB":
            found |= {"sort_code": f"{sort_code[:2]}-{sort_code[2:4]}-{sort_code[4:]}", "account": account}
    elif country == "ES":
        branch, account = _digits(8, rng), _digits(10, rng)
        national = branch + ccc.calc_check_digits(f"{branch}00{account}") + account
    elif country == "FR":
        national = _digits(21, rng)
        national += f"{97 - int(national + '00') % 97:02}"
    else:
        national = _digits(18 if country == "DE" else 16, rng)
    return found | {"iban": country + iban.calc_check_digits(f"{country}00{national}") + national}
