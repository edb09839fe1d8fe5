"""Rebuild sr_forms.txt.xz: every Serbian spelling that two dictionaries can generate."""

import lzma
from collections import defaultdict
from collections.abc import Iterator

from serbian_inflections import paths, transducer
from sources import DATA, debian_package

from lexcues import languages


def spelling_dictionary() -> Iterator[str]:
    """Hunspell's stems and suffixed forms. Each of its suffix rules just swaps one ending."""
    sha256 = "1d4695df8aeceb9a49f218d05c8eb2c31cabea2fd2580a6f3c968af577fbfb56"
    folder = debian_package("hunspell-sr", "1:7.5.0-1", sha256) / "usr/share/hunspell"
    rules = defaultdict(list)
    for line in (folder / "sr_Latn_RS.aff").read_text(encoding="utf-8").splitlines():
        match line.split():
            case ["SFX", flag, old, new] if old != "Y":
                rules[flag].append((old.strip("0"), new.partition("/")[0].strip("0")))
    for entry in (folder / "sr_Latn_RS.dic").read_text(encoding="utf-8").split()[1:]:
        stem, _, flags = entry.partition("/")
        yield stem
        for flag in flags.split(","):
            yield from (stem.removesuffix(a) + b for a, b in rules[flag] if stem.endswith(a))


def main() -> None:
    forms = {form.lower() for form in spelling_dictionary()}
    forms.update(form for _, form in paths(transducer()))
    native = sorted(filter(languages.resolve("sr").letters.issuperset, forms))
    (DATA / "sr_forms.txt.xz").write_bytes(lzma.compress("\n".join(native).strip().encode()))


if __name__ == "__main__":
    main()
