import pytest

from unmorph.adapters.norms import read_norms


def values(path, word="cat", **flags):
    said = []
    found = read_norms(path, "word", report=said.append, **flags).get(word).values
    return found, "\n".join(said)


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        ("word;v;n\ncat;6,5;1.234", (6.5, 1234), "1.234 is read as 1234"),
        ("word;v;n\ncat;6,5;1,234", (6.5, 1.234), "1,234 is read as 1.234"),
        ('word,v,n\ncat,6.5,"1,234"', (6.5, 1234), "1,234 is read as 1234"),
        ('word,v,n\ncat,"6,5","1,234"', (6.5, "1,234"), "kept as typed"),
        ("word;n\ncat;1.234\ndog;987", ("1.234",), "--norms-decimal"),
        ("word;v\ncat;1,250\ndog;4,5\nemu;4.5", ("1,250",), "kept as typed"),
        ("word;v;n\ncat;1,250;1.234\ndog;4,5;12.345.678", (1.25, 1234), ""),
        ("word;v;n\ncat;6,5;1.234\ndog;1;0.5", (6.5, 1.234), ""),
        ("word;v;n\ncat;−0,5;1\u00a0234,5", (-0.5, 1234.5), ""),
        (",word,,v\n,cat,,６．５", (6.5,), ""),
        ("word,v\ncat,1.234", (1.234,), ""),
        ("word\tv\tsd\ncat\t1.234\t0.125", (1.234, 0.125), ""),
        ("word,code\ncat,12\ndog,007", ("12",), ""),
        ("word;v;senses\ncat;1.5;1,2\ndog;2;a\nemu;3;b", (1.5, "1,2"), ""),
    ],
)
def test_each_column_has_its_own_decimal_mark(text, expected, note, save):
    found, said = values(save("n", text))
    assert found == expected
    assert note in said if note else not said


def test_a_doubt_is_a_warning_in_python_until_it_is_settled(save):
    path = save("n", "word;n\ncat;1.234\n")
    with pytest.warns(UserWarning, match="kept as typed"):
        read_norms(path)
    assert values(path, decimal="comma") == ((1234,), "")
    assert values(path, decimal="point") == ((1.234,), "")


@pytest.mark.parametrize(
    ("heading", "own", "others", "expected"),
    [
        ("v", "1234567 1234569", "", 1234568),
        ("v", "0.1 0.2", "", 0.15),
        ("v", "1 1 2", "", 4 / 3),
        ("v", "4.5 -999", "6.5", 4.5),
        ("v", "-0.5 -99.0 1.5", "", 0.5),
        ("v", "4.5 99", "", 4.5),
        ("v", "4 -1", "1 2 3 5 7", 4),
        ("v", "1 -1", "0", 0),
        ("freq", "1 999", "5 20 300 4000 50000", 500),
        ("v", "-999 NA", "1", -999),
        ("ID", "2 7", "1", "2 | 7"),
        ("item_no", "2 7", "1", "2 | 7"),
        ("WordID", "2 7", "1", "2 | 7"),
        ("SubjNo", "2 7", "1", "2 | 7"),
        ("participant", "2 7", "1", "2 | 7"),
        ("id_item", "2 7", "1", "2 | 7"),
        ("PosCode", "2 7", "1", "2 | 7"),
        ("percent", "40 999", "0 25 60 100", 40),
        ("lfd", "1 2", "3 4 5", "1 | 2"),
        ("valid", "2 7", "1", 4.5),
    ],
)
def test_means_are_exact_and_only_of_measures(heading, own, others, expected, save):
    rows = [f"cat,{value}" for value in own.split()] + [f"dog,{v}" for v in others.split()]
    assert values(save("n", "\n".join([f"word,{heading}", *rows])))[0] == (expected,)


def test_a_number_that_may_be_a_code_is_not_averaged_in_silence(save):
    found, said = values(save("n", "word,n\ncat,5\ncat,999\n"))
    assert found == (502,)
    assert "take 999 for a true value" in said


@pytest.mark.parametrize(
    ("last", "is_a_word"),
    [("Total,7.5,", False), ("Mean,3.75,", False), ("total,6.1,", True), ("dog,7.5,", True)],
)
def test_a_last_row_that_sums_up_the_others_is_no_word(last, is_a_word, save):
    said = []
    path = save("n", f"word,v,pos\n,(1-9),\ncat,3,N\nemu,4.5,N\n{last}\n")
    assert bool(read_norms(path, report=said.append).get(last.split(",")[0])) == is_a_word
    assert ("sums up the others" in said[-1]) != is_a_word
