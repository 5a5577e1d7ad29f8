import pickle

from unmorph.core.cache import BoundedCache


def test_it_never_outgrows_its_size():
    cache = BoundedCache(3)
    for number in range(10):
        assert cache.keep(number, -number) == cache.get(number) == -number
        assert len(cache) <= 3
    cache.keep_all({"a": 1, "b": 2})
    assert cache == {9: -9, "a": 1, "b": 2}
    cache.keep_all(dict.fromkeys("wxyz", 0))
    assert list(cache) == ["w", "x", "y"]


def test_it_can_be_sent_to_another_process():
    cache = BoundedCache(3)
    cache.keep("a", 1)
    copy = pickle.loads(pickle.dumps(cache))
    assert (copy, copy.size) == ({"a": 1}, 3)
