import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
import pytest

import unmorph
from unmorph.backends.next_root.grammar import ENGINES
from unmorph.bench.violations import count_violations
from unmorph.core.errors import ConfigError, InputError, ModelError
from unmorph.core.model_folder import save_model
from unmorph.core.prediction import MAX_TEXT_LENGTH, Predictor

REAL = "شرب الولد الماء"


def test_the_stored_model_still_predicts(predictor):
    assert isinstance(predictor, Predictor)
    prediction = predictor.predict(REAL)
    assert prediction.roots[0].root == "برد"
    assert (prediction.words[0].word, prediction.words[0].wazn) == ("البارد", "فَاعِل")


def test_a_real_an_empty_and_a_foreign_context_differ(predictor):
    contexts = REAL, "", "the cat drinks milk", "ذهب الطالب إلى"
    predictions = [predictor.predict(text).roots for text in contexts]
    assert len({tuple(each.root for each in roots) for roots in predictions}) == len(contexts)


@pytest.mark.parametrize("grammar", [True, False])
def test_probabilities_are_ordered_and_add_up(predictor, grammar):
    prediction = predictor.predict("كتب الطالب", 100, grammar=grammar)
    for choices in (prediction.roots, prediction.words):
        chances = [each.probability for each in choices]
        assert chances == sorted(chances, reverse=True) and 0.7 < sum(chances) < 1.0001
    assert len({each.word for each in prediction.words}) == 100
    assert sum(each.probability for each in prediction.words if not each.root) < prediction.rootless


def test_marks_and_punctuation_do_not_change_the_context(predictor):
    typed = "\ufeff«شَرِبَ» 12 الولـــدُ، الماءَ...\r\n"
    assert predictor.predict(typed) == predictor.predict(REAL)


def test_the_document_so_far_counts(predictor):
    def chance(text):
        return {each.root: each.probability for each in predictor.predict(text, 100).roots}["شجر"]

    assert chance("نظر إلى الشجرة\n" * 5 + "ذهب إلى") > 2 * chance("ذهب إلى")


def test_the_benchmark_scores_what_predict_gives_and_sees_no_later_word(predictor, prose):
    words = prose.read_text(encoding="utf-8").replace("،", "").replace(".", "").split()[:290]
    ranks, chances = predictor.assess([[*words, "الدرس"]]).root["mixture"]
    roots = predictor.predict(" ".join(words), 100, grammar=False).roots
    assert roots[int(ranks[-1]) - 1].root == "درس"
    assert roots[int(ranks[-1]) - 1].probability == pytest.approx(chances[-1], rel=1e-3)
    longer = predictor.assess([[*words, "الدرس", "الدرس", "في", "الدرس"]]).root["mixture"]
    np.testing.assert_allclose(longer.probabilities[: len(chances)], chances, rtol=1e-3)


def test_an_operator_governs_the_prediction(predictor, analyser):
    governed, free = (predictor.predict("الولد لم", 20, grammar=each) for each in (True, False))
    assert governed.rootless == 0 < free.rootless
    assert all(each.wazn.startswith("ي") for each in governed.words)
    assert "يَقُلْ" in [each.vocalised for each in governed.words]
    assert not all(each.wazn.startswith("ي") for each in free.words)


def test_generation_is_seeded_and_chooses_particles(predictor):
    first, again, other = (predictor.generate(REAL, 30, seed=seed) for seed in (1, 1, 2))
    assert first == again and first.text != other.text
    assert len(first.text.split()) == 30
    assert {"في", "إلى"} & set(first.text.split())
    assert predictor.generate(REAL, 1, temperature=0).text == "البارد"


def test_grammar_removes_the_hard_violations_from_the_written_text(predictor, analyser):
    def violations(grammar):
        counts = Counter()
        for seed, prompt in enumerate(["في", "لم"] * 20):
            made = predictor.generate(prompt, 4, seed=seed, temperature=2, grammar=grammar)
            assert bool(made.trace) == grammar
            counts += count_violations(analyser, [prompt], made.text.split())
        return [counts[kind] for kind in ("bare_root", "article_on_verb", "particle_chain")]

    assert violations(grammar=True) == [0, 0, 0]
    assert all(violations(grammar=False)[1:])


@pytest.mark.parametrize("engine", sorted(ENGINES.keys() - {"khalil"}))
def test_each_engine_can_be_switched_off_alone(engine, stored):
    made = unmorph.load(model=stored, without=[engine]).generate("الولد لم", 60, temperature=1.2)
    # The model lists no root that al-Khalil would exclude.
    assert {firing.engine for firing in made.trace} == ENGINES.keys() - {engine, "khalil"}


def test_rules_judge_real_text(predictor):
    good, bad = (predictor.judge(text.split())[-1] for text in ("لم يكتبوا", "لم يكتبون"))
    assert (good["sibawayh: jazm"], bad["sibawayh: jazm"]) == ("allowed", "excluded")


def test_threads_and_copies_answer_alike(stored):
    predictor = unmorph.load(model=stored, without="basran")
    with ThreadPoolExecutor(4) as threads:
        made = list(threads.map(lambda seed: predictor.generate(REAL, 8, seed=seed), range(8)))
    copy = pickle.loads(pickle.dumps(predictor))
    assert made == [copy.generate(REAL, 8, seed=seed) for seed in range(8)]


def test_inference_needs_no_torch(stored):
    script = (
        "import sys, unmorph; unmorph.load(model=sys.argv[1]).generate('', 2);"
        "assert not {'torch', 'onnx'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, stored], check=True, cwd=stored)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda it: it.predict(None), InputError, "must be a string"),
        (lambda it: it.predict("ب " * MAX_TEXT_LENGTH), InputError, "limit is 200,000"),
        (lambda it: it.predict("ب" * 2000), InputError, "limit for a word"),
        (lambda it: it.predict("", 0), ConfigError, "from 1 to 100"),
        (lambda it: it.generate("", 10**6), ConfigError, "from 1 to 5,000"),
        (lambda it: it.generate("", seed=-1), ConfigError, "seed"),
        (lambda it: it.generate("", temperature=float("nan")), ConfigError, "temperature"),
    ],
)
def test_limits_are_stated(call, error, message, predictor):
    with pytest.raises(error, match=message):
        call(predictor)


def test_loading_is_strict(predictor, tmp_path):
    folder = predictor.folder
    files = {path.name: path.read_bytes() for path in folder.path.glob("*.onnx")}
    tensors, manifest = folder.tensors(), folder.manifest
    for name in ("usage", "gate/root/mixture/inner", "counts/root/base any/keys"):
        save_model(tmp_path, manifest, {k: v for k, v in tensors.items() if k != name}, files)
        with pytest.raises(ModelError, match=name):
            unmorph.load(model=tmp_path)
    save_model(tmp_path, manifest, tensors | {"spare": np.ones(1)}, files)
    with pytest.raises(ModelError, match="spare is unexpected"):
        unmorph.load(model=tmp_path)
    fewer = manifest.vocabulary | {"root": manifest.vocabulary["root"][:-1]}
    save_model(tmp_path, attrs.evolve(manifest, vocabulary=fewer), tensors, files)
    with pytest.raises(ModelError, match="does not fit the network"):
        unmorph.load(model=tmp_path)
