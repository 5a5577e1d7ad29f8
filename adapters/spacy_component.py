"""The spaCy pipeline component `unmorph`, which sets `token._.morphemes` and its kin."""

import functools
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import attrs

from unmorph.adapters.governor import Answer, BackendChoice, Governor, GovernorConfig
from unmorph.adapters.stored_results import Packed, pack, unpack, without_derivation
from unmorph.core.cache import BoundedCache
from unmorph.core.errors import needs_extra
from unmorph.core.languages import TagFitter
from unmorph.core.places import user_path
from unmorph.core.protocols import PartOfSpeechLookup
from unmorph.core.registry import language_code
from unmorph.core.types import Decomposition
from unmorph.core.words import MAX_WORD_LENGTH

with needs_extra("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_CANDIDATES = 5


def _decomposition(token: Token, in_full: bool = True) -> Decomposition | None:
    if (stored := token._.unmorph) is None:
        return None
    result = unpack(stored if in_full else without_derivation(stored))
    # spaCy leaves a merged or split token the value that was stored at its start.
    return result if result.word == token.text else None


def _part(name: str, token: Token) -> Any:
    return getattr(_decomposition(token, in_full=False), name, ())


def _add_extensions() -> None:
    # Only plain values are stored, because a Doc's user data has to pass through msgpack.
    Token.set_extension("unmorph", default=None, force=True)
    Token.set_extension("decomposition", getter=_decomposition, force=True)
    for name in ("morphemes", "roots"):
        Token.set_extension(name, getter=functools.partial(_part, name), force=True)


class MorphemeComponent:
    """Analyses each token, by its part of speech if an earlier component has set one."""

    def __init__(self, choice: BackendChoice) -> None:
        self._choice = choice
        self._governor: Governor | None = None
        self._packed: BoundedCache[tuple[Decomposition, int, int], Packed] = BoundedCache()
        _add_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        return MorphemeComponent, (self._choice,)

    def __call__(self, doc: Doc) -> Doc:
        # Loaded late, since `from_disk` may move the model after the component is made.
        governor = self._governor = self._governor or Governor(GovernorConfig((self._choice,)))
        tokens = [t for t in doc if not t.is_space and len(t) <= MAX_WORD_LENGTH]
        answers = governor.analyse_passages([[token.text for token in tokens]])
        fit = governor.language.fit_to_tag
        for token, answer in zip(tokens, answers, strict=True):
            tag = token.pos if fit else 0
            key = (answer.result, tag, hash(token.morph) if tag else 0)
            if (packed := self._packed.get(key)) is None:
                result = _fit(fit, governor, answer, token) if fit and tag else answer.result
                packed = self._packed.keep(key, pack(result))
            token._.unmorph = packed
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy a model or overrides of the user's own, so that the pipeline can be moved."""
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        own = {"model": self._choice.model, "overrides": self._choice.options.get("overrides")}
        for name, given in own.items():
            if given and (source := user_path(given)).resolve() != (folder / name).resolve():
                if source.is_dir():
                    shutil.copytree(source, folder / name, dirs_exist_ok=True)
                else:
                    shutil.copyfile(source, folder / name)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Use the copies that `to_disk` made."""
        choice, folder = self._choice, Path(path).absolute()
        if choice.model and (folder / "model").exists():
            choice = attrs.evolve(choice, model=str(folder / "model"))
        if choice.options.get("overrides") and (folder / "overrides").exists():
            options = choice.options | {"overrides": str(folder / "overrides")}
            choice = attrs.evolve(choice, options=options)
        self._choice, self._governor, self._packed = choice, None, BoundedCache()
        return self


def _fit(fit: TagFitter, governor: Governor, answer: Answer, token: Token) -> Decomposition:
    ranked = [each.result for each in governor.runners_up(answer, _CANDIDATES)]
    lookup = governor.find(PartOfSpeechLookup)
    return fit(ranked, token.pos_, list(token.morph), lookup.parts_of_speech if lookup else None)


@Language.factory(
    "unmorph",
    default_config={"backend": None, "model": None, "lang": None, "options": {}},
    assigns=["token._.morphemes", "token._.roots", "token._.decomposition"],
)
def make_component(
    nlp: Language,
    name: str,
    backend: str | None,
    model: str | None,
    lang: str | None,
    options: dict[str, Any],
) -> MorphemeComponent:
    """Build the component. Its language is the pipeline's unless `lang` is given."""
    language = language_code(named) if (named := lang or nlp.lang) else ""
    return MorphemeComponent(BackendChoice(backend or "", model or "", language, dict(options)))
