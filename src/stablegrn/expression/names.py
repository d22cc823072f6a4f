"""Names of genes and samples: tidying and comparing them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from stablegrn.errors import InputError, listed

_MONTH = r"(jan|feb|mar|mär|mrz|apr|may|jun|jul|aug|sept?|oct|okt|nov|dec|dez)"
DATE = re.compile(
    rf"\d\d?[-./ ] ?{_MONTH}\.?([-./ ]\d{{2,4}})?|(mar|sep|oct|dec|nov|feb|apr)[-/ ]\d\d"
    r"|\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?/\d\d?/\d\d",
    re.IGNORECASE,
)
EXCEL_DAYS = range(36526, 51136)  # the years 2000 to 2039, as Excel counts days
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
_PUNCTUATION = re.compile(r"[\W_]+")


def tidy(name: object) -> str:
    """Return a name in one Unicode form, with single spaces and no control characters."""
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", str(name))).split())


def keyword(heading: object) -> str:
    """Reduce a heading to its letters and digits, so that `Gene_ID` and `gene id` compare equal."""
    return _PUNCTUATION.sub("", str(heading).casefold())


def words(name: object) -> list[str]:
    """Return the runs of letters in a name, in lower case: `tumourSite_2` has tumour and site."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", str(name)).casefold())


def form(name: str) -> str:
    """Return what names that differ only in their numbers have in common: `wt_#` for `WT_12`."""
    return re.sub(r"\d+([.,]\d+)?", "#", name.casefold())


def folded(name: str) -> str:
    """Return a name without what may differ between files: its letter case, and an Ensembl id's version."""
    name = name.casefold()
    return re.sub(r"^(ens[a-z]*\d{6,})\.\d+$", r"\1", name) if name.startswith("ens") else name


def match_names(wanted: Iterable[str], present: Iterable[str]) -> dict[str, str]:
    """Map each wanted name to the one present: spelt the same, or else the only one alike when `folded`."""
    exact = set(present)
    alike: dict[str, str | None] = {}
    for name in exact:
        alike[folded(name)] = None if folded(name) in alike else name
    found = {name: name if name in exact else alike.get(folded(name)) for name in wanted}
    return {name: match for name, match in found.items() if match is not None}


def refuse_dates(genes: Sequence[str], where: object) -> None:
    """Stop if a spreadsheet has turned gene names into dates: 1-Mar may have been MARCH1 or MARC1."""
    dates = [gene for gene in genes if DATE.fullmatch(gene)]
    numbers = [gene for gene in genes if re.fullmatch(r"\d{1,9}", gene)]
    if len(numbers) <= len(genes) / 5 and all(int(number) in EXCEL_DAYS for number in numbers):
        dates += numbers
    if dates:
        raise InputError(
            f"{where}: a spreadsheet seems to have turned gene names into dates: {listed(dates)}. "
            "Restore them (2-Sep was SEPT2; 1-Mar was MARCH1 or MARC1) in cells formatted as text, "
            "or delete those genes."
        )
