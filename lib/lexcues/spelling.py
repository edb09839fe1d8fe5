"""One normal form for a word however it was typed, and the stress marks typed in it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from lexcues.languages import Language, resolve

ACUTE, GRAVE = "\u0301", "\u0300"
# Soft hyphens, zero-width spaces and direction marks come along when words are pasted from a page.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_JOINERS = "-\u2010\u2011'’ʼ"
_ACCENTED = re.compile(f"([^\\W\\d_][\u0302-\u036f]*)([{ACUTE}{GRAVE}])")
_PLAIN_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzčćđšžабвгдеёжзийклмнопрстуфхцчшщъыьэюя")
_CYRILLIC_VOWELS = frozenset("аеёиоуыэюяєії")


def normalise(word: str, language: str | Language | None = None) -> str:
    """The word in lower case, with composed letters and no stress accents or outer spaces.

    An accent that is part of a letter stays. With no language, only Cyrillic vowels lose theirs,
    since á and é are letters in many languages. Serbian is put into Latin script.

    >>> [normalise(word) for word in (" РЕМОНТ ", "ремо́нт", "Ёлочный", "ćevapčić")]
    ['ремонт', 'ремонт', 'ёлочный', 'ćevapčić']
    """
    language = resolve(language) if language else None
    alphabet = language.letters if language else _PLAIN_LETTERS
    if type(word) is str and alphabet.issuperset(word) and unicodedata.is_normalized("NFC", word):
        return word
    letters = _decomposed(word).lower()
    if language and language.other_script:
        letters = letters.translate(language.transliteration)
    return _without_accents(letters, language)


def printed(words: str | Iterable[str], language: str | Language) -> list[str]:
    """The letters a reader sees in each word: the normal form, with ё as е and no hyphens.

    A letter from outside the alphabet is an error that names the word.

    >>> printed(["Ёлка", "кто́-то"], "ru")
    ['елка', 'ктото']
    """
    language = resolve(language)
    letters = language.letters.difference(language.printed_as)
    is_plain = re.compile(f"[{''.join(sorted(letters))}]*").fullmatch
    replacements = str.maketrans(dict(language.printed_as) | dict.fromkeys(_JOINERS, ""))

    def cleaned(word: str) -> str:
        plain = normalise(word, language).translate(replacements)
        if not is_plain(plain):
            stranger = next(letter for letter in plain if letter not in letters)
            raise ValueError(
                f"{word!r} contains {stranger!r} ({unicodedata.name(stranger, 'unnamed').lower()}),"
                f" which is not a letter of {language.name}. Retype the word or leave it out"
                + ("." if language.consonants else ", or add the letter to the language's vowels.")
            )
        return plain

    words = [words] if isinstance(words, str) else list(words)
    if set(map(type, words)) <= {str} and is_plain("".join(words)):
        return words
    return [word if type(word) is str and is_plain(word) else cleaned(word) for word in words]


def in_script_of(typed: str, word: str, language: str | Language) -> str:
    """A word in normal form, put into the script in which a related word was typed.

    >>> in_script_of("Инјекција", "injekcije", "sr"), in_script_of("коњ", "konjima", "sr")
    ('инјекције', 'коњима')
    """
    language = resolve(language)
    theirs = language.other_script
    if typed.isascii() or sum(letter in theirs for letter in typed.lower()) <= len(typed) / 2:
        return word
    # Keep the shared beginning as typed, since nj is not always the one letter њ.
    kept, letters = "", normalise(typed)
    for letter, following in pairwise(letters):
        if not word.startswith(theirs.get(letter, "?") + theirs.get(following, "?")):
            break
        kept, word = kept + letter, word.removeprefix(theirs[letter])
    back = {ours: letter for letter, ours in theirs.items()}
    return kept + "".join(back.get(letter, letter) for letter in language.letter.findall(word))


def ngrams(word: str, n: int = 3) -> list[str]:
    """Each run of n letters, with # for the word's edges. A very short word is its own n-gram.

    >>> ngrams("polaganih")
    ['#po', 'pol', 'ola', 'lag', 'aga', 'gan', 'ani', 'nih', 'ih#']
    """
    edged = word if n == 1 else f"#{word}#"
    return [edged[start : start + n] for start in range(max(1, len(edged) - n + 1))]


def marked_stress(
    word: str, language: str | Language, *, initial_capital: bool = False
) -> int | None:
    """The syllable that the typed word marks as stressed, counting from 1, or None.

    An acute accent comes first, then a lone capital vowel, then a letter such as ё, then a grave
    accent. A capital that begins the word is no mark unless ``initial_capital`` is set.

    >>> [marked_stress(word, "ru") for word in ("ремо́нт", "ремОнт", "ёлка", "Иван")]
    [2, 2, 1, None]
    """
    language = resolve(language)
    typed = _decomposed(word)
    accents = [mark for mark in _ACCENTED.finditer(typed) if _is_stress_accent(mark, language)]
    cased = _without_accents(typed, language)

    def syllable_ending(beginning: str) -> int:
        return len(language.nucleus.findall(normalise(beginning, language)))

    def accented(accent: str) -> list[int]:
        return [syllable_ending(typed[: mark.end()]) for mark in accents if mark[2] == accent]

    capitals = _inner_capitals(cased)
    if not capitals and initial_capital and cased[:1].isupper():
        capitals = [0]
    is_marking = len(capitals) == 1 and cased[capitals[0]].lower() in language.vowel_letters
    telling = [i for i, letter in enumerate(cased.lower()) if letter in language.stressed_letters]

    for syllables in (
        accented(ACUTE),
        [syllable_ending(cased[: capitals[0] + 1])] if is_marking and not cased.isupper() else [],
        [syllable_ending(cased[: i + 1]) for i in telling[-1:]],
        accented(GRAVE),
    ):
        if len(syllables) > 1:
            raise ValueError(
                f"{word!r} has {len(syllables)} stress marks. Keep one, and list the word "
                "twice if it has two readings."
            )
        if syllables:
            return syllables[0]
    return None


def marked_stresses(words: Sequence[str], language: str | Language) -> list[int]:
    """The stress of each word in a lexicon that marks it with accents or capital vowels.

    The capital in Утро counts only if other words have capital vowels inside them and none of
    those begins with a capital, as ИвАн does. Words of one syllable need no mark.

    >>> marked_stresses(["ремОнт", "Утро", "дом"], "ru")
    [2, 1, 1]
    """
    language = resolve(language)
    spelt = printed(words, language)
    marked = [word.strip() for word in words if not word.isupper() and _inner_capitals(word)]
    capitals_mark = bool(marked) and not any(word[0].isupper() for word in marked)
    stresses = []
    for word, plain in zip(words, spelt, strict=True):
        stress = marked_stress(word, language, initial_capital=capitals_mark)
        if stress is None and len(language.nucleus.findall(plain)) != 1:
            raise ValueError(
                f"{word!r} has no stress mark. Give its stressed vowel an accent or a capital, "
                "or give the stresses as numbers."
            )
        stresses.append(stress or 1)
    return stresses


def check_marks(words: Iterable[str], stresses: Iterable[int], language: str | Language) -> None:
    """Refuse a word whose accent or capital vowel contradicts its stress number."""
    language = resolve(language)
    is_bare = language.letters.issuperset
    unmarked = replace(language, stressed_letters="")  # ё contradicts nothing: трёхле́тний
    for word, stress in zip(words, stresses, strict=True):
        marked = None if is_bare(word) else marked_stress(word, unmarked)
        if marked not in (None, stress):
            raise ValueError(
                f"{word!r} is marked on syllable {marked}, but its stress is given as {stress}. "
                "Correct one of them."
            )


def with_accent(word: str, stress: int, language: str | Language) -> str:
    """The word with an acute accent on the stressed syllable, for display.

    >>> with_accent("замок", 2, "ru")
    'замо́к'
    """
    language = resolve(language)
    plain = normalise(word, language)
    vowels = list(language.nucleus.finditer(plain))
    if not 1 <= stress <= len(vowels):
        raise ValueError(f"{word!r} has no syllable {stress}.")
    vowel = vowels[stress - 1]
    accent = "" if vowel[0] in language.stressed_letters else ACUTE
    return unicodedata.normalize("NFC", plain[: vowel.end()] + accent + plain[vowel.end() :])


def _inner_capitals(word: str) -> list[int]:
    """Where capitals follow a letter, so that they begin neither the word nor a part of it."""
    return [i for i in range(1, len(word)) if word[i].isupper() and word[i - 1].isalpha()]


def _decomposed(word: str) -> str:
    if not isinstance(word, str):
        raise ValueError(f"{word!r} is not a word. Give each as text, and leave out empty cells.")
    return unicodedata.normalize("NFD", _INVISIBLE.sub("", word).strip())


def _without_accents(decomposed: str, language: Language | None) -> str:
    bare = _ACCENTED.sub(lambda m: m[1] if _is_stress_accent(m, language) else m[0], decomposed)
    return unicodedata.normalize("NFC", bare)


def _is_stress_accent(mark: re.Match[str], language: Language | None) -> bool:
    vowels = language.vowel_letters if language else _CYRILLIC_VOWELS
    accented, bare = (unicodedata.normalize("NFC", text.lower()) for text in (mark[0], mark[1]))
    return bare in vowels and accented not in vowels
