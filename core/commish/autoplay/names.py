"""Made-up names for teams, coaches and players."""

from random import Random

TEAMS = (
    ("Ashford Anvils", "Ann"),
    ("Brine Rats", "Bo"),
    ("Cinder Hill Crows", "Cas"),
    ("Dunmoor Dredgers", "Dev"),
    ("Elder Fen Herons", "Edie"),
    ("Foxglove Furies", "Flo"),
    ("Gallows End Giants", "Gus"),
    ("Hollow Oak Hornets", "Hal"),
)
_FIRST = "Ag Bra Cor Dun El Fen Gor Hul Ig Jor Kra Lom Mur Nib Os Pel Ru Sna Tor Ul Vex Wil Yar Zog"
_ENDING = "a bert dric ek gar ina ko lo mund na rik ta un wen"
_FRONT = "Ash Bog Brass Crow Flint Gutter Iron Mud Nettle Rust Sleet Thistle Toad Turnip"
_BACK = "boot elbow fist foot jaw knee nose shank skull thumb tooth whistle"
_PARTS = [part.split() for part in (_FIRST, _ENDING, _FRONT, _BACK)]


def player_name(rng: Random) -> str:
    return "{}{} {}{}".format(*[part[int(rng.random() * len(part))] for part in _PARTS])
