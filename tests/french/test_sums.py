"""Arithmetic comes out in one form, however it was written."""

import pytest

from sel_audit.french.lexicon import Lexicon
from sel_audit.french.sums import plain_sums


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("5 + Vit 20 + For (10) = 35", "5 + 20 vit + 10 for = 35"),
        ("5 (base) + 20 (Vit) + 7 (Adr/2) = 32", "5 base + 20 vit + 7 adr = 32"),
        ("5 plus 20 moins 4, soit 21", "5 + 20 - 4 = 21"),
        ("35 (5+20+10)", "5 + 20 + 10 = 35"),
        ("35 = 5 + 20 + 10", "5 + 20 + 10 = 35"),
        ("5 + 20 + 10 = 25 + 10 = 35", "5 + 20 + 10 = 35"),
        ("24 + 16 = 40, plus 12, plus 4 : 56", "24 + 16 + 12 + 4 = 56"),
        ("24 + 16 = 41 + 12 = 53", "24 + 16 = 41 + 12 = 53"),
        ("(20-4) + 8 = 24", "20 - 4 + 8 = 24"),
        ("15 + 3,75 + 18/4 = 23,25", "15 + 3.75 + 4.5 = 23.25"),
        ("6 + 3 = 9, 25 restants", "6 + 3 = 9 , 25 restants"),
        ("armure 2 - 80 PV", "armure 2 , 80 pv"),
        ("reste 60/80 PV", "reste 60 / 80 pv"),
        ("2d8 + 3 (1-100)", "2d8 + 3 ( 1d100 )"),
    ],
)
def test_sums_are_made_plain(typed, plain):
    tokens = plain_sums(Lexicon({}).tokens(typed), typed)
    assert " ".join(str(token.value) for token in tokens) == plain
