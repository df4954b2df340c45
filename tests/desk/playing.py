"""An evening with something of everything for a referee to do."""

from cli.evening import CLEAN, blow, party, stamped

# Round 2 ends on a third blow that cannot be paid for; each later round on another.
ROUNDS = [
    *CLEAN,
    *blow("Maëlys", 35, "Tancrède", 77, "(je frappe Tancrède)"),
    party("Maëlys", "(tour 3)"),
    *blow("Maëlys", 12, "Tancrède", 58, "(je charge)"),
    *blow("Maëlys", 41, "Tancrède", 69, "(je frappe de taille)"),
    party("Maëlys", "(tour 4)"),
    *blow("Maëlys", 14, "Tancrède", 51, "(je charge)"),
    *blow("Maëlys", 29, "Tancrède", 90, "(je frappe en tournoyant)"),
    party("Maëlys", "(tour 5)"),
    *blow("Maëlys", 16, "Tancrède", 53, "(je charge)"),
    *blow("Maëlys", 33, "Tancrède", 74)[1:],  # dice with no words
]
LOG = stamped(ROUNDS)


def line_of(words):
    return next(number for number, line in enumerate(ROUNDS, 1) if words in line)


DISMISSED, CANCELLED, MISREAD = map(line_of, ("frappe Tancrède", "de taille", "en tournoyant"))
