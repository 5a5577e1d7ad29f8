"""A program that uses each kind of model, and passes `mypy --strict`."""

import unmorph


def roots(decomposer: unmorph.Decomposer, words: list[str]) -> list[str]:
    return [root for result in decomposer.decompose_many(words) for root in result.roots]


def readings(decomposer: unmorph.Decomposer, word: str) -> list[str]:
    if isinstance(decomposer, unmorph.RankingDecomposer):
        return ["+".join(result.morphemes) for result in decomposer.n_best(word, 2)]
    return ["+".join(decomposer.decompose(word).morphemes)]


def main() -> None:
    english = unmorph.load()
    print(english.n_best("leaves", 2), english.family("teach")[:3], english.frequency("teacher"))
    print(readings(unmorph.load("pointer_gen"), "kindness"))
    print(roots(unmorph.Governor.from_config().decomposer, ["teachers", "geese"]))
    print(unmorph.decompose("nejkrásnější", lang="cs").morphemes)

    arabic = unmorph.load(lang="ar")
    for word in arabic.decompose_in_context(["في", "المكتبة"]):
        print(word.word_class, arabic.realize(word.base, word.wazn))

    try:
        print(unmorph.load(lang="th", job="tag").tag("ฉันชอบกินข้าว").words)
        print(unmorph.load("next_root").predict("قال").roots)
    except unmorph.ModelError as error:
        print(error)


if __name__ == "__main__":
    main()
