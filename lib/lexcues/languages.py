"""Languages as data: the few facts about an alphabet that spelling and syllables need."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

import cyrtranslit

_BREVE = "\u0306"  # turns a vowel letter into a consonant, as in й


@dataclass(frozen=True, eq=False)
class Language:
    """An alphabet. Only the name and the vowels are required.

    Args:
        name: What error messages call the language.
        vowels: The spellings that make one syllable each: a string of letters, or a list if some
            take several letters, such as ``["a", "e", "ei"]``.
        consonants: Likewise. If left out, any other letter of the vowels' script is a consonant.
        modifiers: Letters that stay with the consonant before them, such as the Russian soft sign.
        stressed_letters: Vowels that show where the stress is, such as the Russian ё.
        printed_as: Letters that ordinary print replaces, such as ``{"ё": "е"}``.
        syllabic: Consonants that make a syllable when no vowel is beside them, as r does in prst.
        other_script: The letters of a second script, each with its spelling in this one.
        onsets: The consonant clusters that can begin a word, for ``boundary="onset"``.
        nucleus_pattern: A regular expression, with no capturing group, for the vowel of one
            syllable, where a list of vowels is not enough. English needs one for its silent e.
        obscene: A regular expression for roots that no stimulus may contain. A few innocent words
            may go with them, which costs a stimulus list nothing.

    >>> Language("Finnish", vowels="aeiouyäö")
    Language(name='Finnish', vowels='aeiouyäö')
    """

    name: str
    vowels: Collection[str]
    _: KW_ONLY
    consonants: Collection[str] = field(default=(), repr=False)
    modifiers: str = field(default="", repr=False)
    stressed_letters: str = field(default="", repr=False)
    printed_as: Mapping[str, str] = field(default_factory=dict, repr=False)
    syllabic: str = field(default="", repr=False)
    other_script: Mapping[str, str] = field(default_factory=dict, repr=False)
    onsets: Collection[str] = field(default=(), repr=False)
    nucleus_pattern: str = field(default="", repr=False)
    obscene: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not self.vowel_letters or not all(vowel.isalpha() for vowel in _spelt(self.vowels)):
            raise ValueError(
                f"The vowels of {self.name} must be letters, as in 'aeiou' or ['a', 'e', 'ei'], "
                f"not {self.vowels!r}."
            )
        if re.compile(self.nucleus_pattern).groups:
            raise ValueError("Write the groups in nucleus_pattern as (?:...), not as (...).")

    def is_obscene(self, word: str) -> bool:
        """Whether a word, as printed, contains one of the obscene roots."""
        return bool(self.obscene and re.search(self.obscene, word))

    @cached_property
    def vowel_letters(self) -> frozenset[str]:
        """Every letter that is a vowel or part of one."""
        return frozenset("".join(_spelt(self.vowels)))

    @cached_property
    def letters(self) -> frozenset[str]:
        """The whole alphabet, in lower case."""
        consonants = _spelt(self.consonants) or _other_letters(self.vowel_letters)
        return self.vowel_letters | frozenset("".join(consonants) + self.modifiers)

    @cached_property
    def nucleus(self) -> re.Pattern[str]:
        """Matches the vowel of one syllable."""
        if self.nucleus_pattern:
            return re.compile(f"(?:{self.nucleus_pattern})")
        vowel = f"[{''.join(sorted(self.vowel_letters))}]"
        syllabic = [f"{letter}(?<!{vowel}.)(?!{vowel})" for letter in self.syllabic]
        return re.compile("|".join([_any_of(_spelt(self.vowels)), *syllabic]))

    @cached_property
    def letter(self) -> re.Pattern[str]:
        """Matches one letter, or one consonant that is written with several."""
        digraphs = [letters for letters in _spelt(self.consonants) if len(letters) > 1]
        return re.compile(f"{_any_of(digraphs)}|." if digraphs else ".")

    @cached_property
    def consonant(self) -> re.Pattern[str]:
        """Matches one consonant of a cluster, with its modifiers."""
        modifiers = f"[{re.escape(self.modifiers)}]*" if self.modifiers else ""
        return re.compile(f"(?:{self.letter.pattern}){modifiers}")

    @cached_property
    def transliteration(self) -> dict[int, str]:
        """A table for `str.translate`, from the second script to this one."""
        return str.maketrans(dict(self.other_script))


def _spelt(sounds: Collection[str]) -> list[str]:
    if isinstance(sounds, str):
        return list(unicodedata.normalize("NFC", sounds.lower()))
    return [unicodedata.normalize("NFC", sound.lower()) for sound in sounds]


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


def _other_letters(vowels: frozenset[str]) -> list[str]:
    """The consonants of the vowels' script. An unlisted ü is left out, not taken for one."""
    script = unicodedata.name(min(vowels)).split()[0]
    letters = []
    for letter in map(chr, range(0x2000)):
        base, *marks = list(unicodedata.normalize("NFD", letter))
        in_script = letter.isalpha() and unicodedata.name(letter, "").startswith(script)
        if in_script and letter == letter.lower() and (base not in vowels or marks == [_BREVE]):
            letters.append(letter)
    return letters


# Every cluster that begins a word of the bundled lexicon.
_RUSSIAN_ONSETS = """
б бд бл бр бь в вбл вв вд вдв вдр вз взв взгл взд взл взн взр вк вкл вкр вл вм вн вп впл впр вр вс
вск вскр всл всп вспл вст встр вт втр вх вч въ вь г гв гл гн гр д дв дж дз дл дн др дь ж жв жд жр
з зв зд здр зл зм зн зр й к кв кл кн кр кст л лж ль льв льг м мгн мл мн мр мст мч н нр нь п пл пн
пр пс пск пт пч пш пь р рв рж рт рь с сб сбл сбр св сг сгл сд сдв сж сз ск скв скл скр сл см сн сп
спл спр ср сс ст ств стр сф сх схв сц сч съ т тв тк тр тщ ф фл фр х хв хл хм хр ц цв ч чл чр чт чь
ш шв шк шл шм шн шп шр шт штр щ
"""

# A run of vowel letters makes one syllable, unless it is a silent e or acts as a consonant.
_AFTER_A_SYLLABLE = "|".join(f"(?<=[aeiouy][a-z]{{{gap}}})" for gap in (1, 2, 3))
_SILENT_E = (
    f"(?:{_AFTER_A_SYLLABLE})(?<![^aeiouylrw]l)"  # but table, tables, tabled
    r"(?:e|(?<![cgsxz])(?<![cs]h)es|(?<![dt])ed|e(?=(?:ly|ments?|ful|less|ness)\b)\w+)\b"
)
_ENGLISH_NUCLEUS = (
    f"(?!{_SILENT_E}|(?<=q)u[aeiouy]|(?<=g)ue[ds]?\\b|y(?!ing)[aeou]|(?<=[aeou])y)"
    r"[aeiouy](?:(?!ing\b)[aeiou])*(?:(?<!y)y(?![aeou]))?"
)

LANGUAGES = {
    "en": Language(
        "English",
        vowels="aeiouy",
        consonants=[*"bcdfghjklmnpqrstvwxz", "ch", "ph", "sh", "th"],
        nucleus_pattern=_ENGLISH_NUCLEUS,
    ),
    "it": Language(
        "Italian",
        vowels="aeiouàèéìòù",
        consonants=[*"bcdfghjklmnpqrstvwxyz", "ch", "gh", "gl", "gn"],
        nucleus_pattern="(?![iu][aeiouàèéìòù])[aeiouàèéìòù]",  # i or u before a vowel is a glide
    ),
    "ru": Language(
        "Russian",
        vowels="аеёиоуыэюя",
        consonants="бвгджзйклмнпрстфхцчшщ",
        modifiers="ьъ",
        stressed_letters="ё",
        printed_as={"ё": "е"},
        onsets=frozenset(_RUSSIAN_ONSETS.split()),
        obscene="ху[йеяию]|пизд|бля[дт]|^бля|(^|[аеиоуыъья])еб|муда|пид[оа]р",
    ),
    "sr": Language(
        "Serbian",
        vowels="aeiou",
        consonants=[*"bcčćdđfghjklmnprsštvzž", "dž", "lj", "nj"],
        syllabic="r",
        obscene="jeb|kur(a?[cč]|v)|pi(zd|čk)|govn|sranj|peder|drka",
        other_script={"ǆ": "dž", "ǉ": "lj", "ǌ": "nj"}
        | {
            letter: cyrtranslit.to_latin(letter, "sr")
            for letter in "абвгдђежзијклљмнњопрстћуфхцчџш"
        },
    ),
}


def resolve(language: str | Language) -> Language:
    """The language with this code, or the `Language` itself.

    >>> resolve("ru").name
    'Russian'
    """
    if isinstance(language, Language):
        return language
    if language not in LANGUAGES:
        raise ValueError(
            f"Unknown language {language!r}. Use one of {sorted(LANGUAGES)}, or describe your "
            "own, as in Language('Finnish', vowels='aeiouyäö')."
        )
    return LANGUAGES[language]
