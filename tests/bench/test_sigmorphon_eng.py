from unmorph.bench.datasets import get_dataset
from unmorph.core.words import normalise


def test_no_dev_or_test_word_is_trained_on_in_any_case(real_data):
    dataset = get_dataset("sigmorphon-eng")
    train, dev, test = (
        {normalise(e.word) for e in dataset.load(split)} for split in dataset.splits
    )
    assert len(dataset.load("test")) == 57_755 and len(train) > 400_000
    assert train.isdisjoint(dev | test)
    assert dataset.resources().background < train
