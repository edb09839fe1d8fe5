"""What designing Russian stimuli needs to know about how the letters sound."""

import re
from collections.abc import Iterable

# How a word's first sound is made, which decides how promptly it trips a voice key.
FIRST_SOUNDS = {
    letter: manner
    for manner, letters in {
        "vowel": "аиоуыэ",
        "sonorant": "лмнрйеёюя",
        "voiced stop": "бгд",
        "voiceless stop": "кптцч",
        "voiced fricative": "вжз",
        "voiceless fricative": "сфхшщ",
    }.items()
    for letter in letters
}

_VOWEL = "[аеиоуыэюя]"
_LAST, _FIRST = "(?=[^аеиоуыэюя\n]*\n)", f"(?=[^аеиоуыэюя\n]*{_VOWEL})"
_BEFORE_VOICELESS = "(?=[вь]*[бгджзкпстфхцчшщ\n])"

# Applied in order. They merge more than speech does, since a false alarm only costs a candidate.
_SOUND_RULES = [
    ("ъ", "ь"),
    ("г(?=о\n)(?<=[ое]г)", "в"),
    ("ь(?<=[жчшщ]ь)(?![аеиоуыэюя])", ""),
    ("ь(?=[бвгджзклмнпрстфхцчшщ])(?<!ль)", ""),
    ("[тд](?<=[сзн][тд])(?=[нлсцк])|[тд](?<=р[тд])(?=[цч])|л(?=нц)|в(?=ств)", ""),
    *(
        (voiced + _BEFORE_VOICELESS, plain)
        for voiced, plain in zip("бвгджз", "пфктшс", strict=True)
    ),
    ("т[сц]", "ц"),
    ("[сш][чщ]", "щ"),
    ("[сз](?=[жш])|т(?=ч)", ""),
    (r"([бвгджзклмнпрстфхцчшщ])\1", r"\1"),
    # After these letters, each pair of vowel letters spells one sound. Print shows ё as е.
    *((f"{a}(?<=[жцчшщйь]{a})", b) for a, b in zip("аоуыэ", "яеюие", strict=True)),
    (f"й(?={_VOWEL})", ""),
    ("э", "е"),
]


def pronunciations(words: Iterable[str]) -> list[list[str]]:
    """Rough sound keys for printed disyllables: one list for each place the stress could fall.

    Words that can sound alike share a key. The keys allow for vowel reduction, devoicing and
    voicing, doubled and silent consonants, and the spellings that follow ж, ш, ч, щ and ц.

    >>> trochaic, iambic = pronunciations(["вода", "вада", "город", "горат"])
    >>> iambic[0] == iambic[1], trochaic[2] == trochaic[3], trochaic[0] == trochaic[1]
    (True, True, False)
    """
    text = "".join(f"{word}\n" for word in words)
    for pattern, replacement in _SOUND_RULES:
        text = re.sub(pattern, replacement, text)
    return [
        re.sub(f"[ея]{unstressed}", "и", re.sub(f"о{unstressed}", "а", text)).splitlines()
        for unstressed in (_LAST, _FIRST)
    ]
