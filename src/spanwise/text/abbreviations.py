"""English abbreviations that take a full stop, in the case in which they are written."""


def _forms(words: str) -> frozenset[str]:
    """Each word as given, capitalised and in capitals. One given with a capital is also a common word."""
    return frozenset(form for word in words.split() for form in (word, word.capitalize(), word.upper()))


# More always follows these, so they end no sentence.
LEADING = _forms(
    "mr mrs ms messrs mme mlle dr drs prof Rev Hon Gen Col Maj capt lt sgt cpl pvt cmdr adm Brig gov Sen Rep "
    "Reps Sens Pres supt insp Det fr mt vs cf viz approx attn e.g i.e"
) - {"MS", "ms", "MT", "FR", "LT"}

# These are abbreviations only before a number.
BEFORE_NUMBER = _forms("no nos vol vols fig figs eq ch chap sec art pp para ca op ref ext tel rm est pt p")

# These may also stand last in a sentence.
OTHERS = _forms(
    "etc inc ltd corp co bros llc plc jr sr esq st ave blvd rd ft dept univ assn govt al eds esp incl misc "
    "jan feb Mar apr jun jul aug sep sept oct nov dec Mon tue tues Wed thu thur thurs fri Sat "
    "Ala Ariz Calif Colo Conn Fla Ga Ill Ind Kan Ky Md Mass Mich Minn Mont Neb Nev Okla Ore Pa Tenn Tex Va "
    "Vt Wash Wis Wyo Ph.D lb lbs oz hr hrs yr yrs sq v"
)
