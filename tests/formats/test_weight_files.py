from fractions import Fraction

import pytest

from theorems.errors import BadInput
from theorems.formats.weight_files import read_weights
from theorems.formats.weights import Spelling


@pytest.fixture
def read(saved):
    def read(text, format=None, columns=None, **spelling):
        return read_weights(saved(text), format, columns, Spelling(**spelling), most_lines=100)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "the,12500\nnew york,45\nof,730",
        "\ufeffword,count\r\nthe,12500\r\n\r\nnew york,45\r\nof,730\r\n",
        "the, 12500\rnew york, 45\rof, 730\r",
        "Count,Word\n12500,the\n45,new york\n730,of\n",
        "Wort;Anzahl\nthe;12.500,0\nnew york;45\nof;730\n",
        'word,count\n"the","12,500"\n"new york",45\nof,730\n',
        "Word counts,,\n,,\n,word,count\n,the,12500\n,new york,45\n,of,730\n",
        "rank\tword\tword count\tshare\n1\tthe\t12500\t.9\n2\tof\t730\t.1\n3\tnew york\t45\t0\n",
        ",word,freq\n0,the,12500\n1,new york,45\n2,of,730\n",
        "the\t12\N{NO-BREAK SPACE}500\t\nnew york\t45\t\nof\t7.3e2\t\n",
        "3\nthe,12500\nnew york,45\nof,730",
        "the 12500\nnew york   45\nof 730\n",
        'the 12500\n"new york" 45\nof 730\n',
        "Word counts\nMade in 2024\nword count\nthe 12500\nnew york 45\nof 730\n",
        "# counted in 2024\n12500 the\n45 new york\n730 of\n",
        "     45 new york\n    730 of\n  12500 the\n",
        "  45 new york\n 730 of\n12500 the\n",
        '{"the": 12500, "new york": 45,\n "of": 730}',
        '[["the", 12500], ["new york", 45], ["of", 730]]',
        '[{"word": "the", "n": 12500}, {"n": 45, "word": "new york"}, {"word": "of", "n": 730}]',
        '{"keys": ["the", "of", "new york"], "p": [12500, 730, 45]}',
    ],
)
def test_one_table_in_many_forms(read, text):
    found = read(text)
    assert (found.keys, found.p, found.q) == (["new york", "of", "the"], [45, 730, 12500], [0] * 4)


@pytest.mark.parametrize(
    "text",
    [
        "0.1\n0.25\n3\n",
        "0,1\n0,25\n3\n",
        "p\n10%\n1/4\n3\n",
        "0.1 0.25 3",
        "3\n0.1 0.25 3",
        "0.1, 0.25, 3",
        "0,1;0,25;3",
        "[0.1, 0.25, 3]",
        "3,3\n1,0.1\n2,0.25",
    ],
)
def test_bare_numbers(read, text):
    found = read(text)
    assert (found.keys, found.p) == ([1, 2, 3], [Fraction(1, 10), Fraction(1, 4), 3])


@pytest.mark.parametrize(
    "text",
    [
        "key,p,q\n,,1\na,4,2\nb,5,3\n",
        "key,gap weight,weight\na,1,4\nb,2,5\n,3,\n",
        "p,q\n,1\n4,2\n5,3\n",
        "0 - 1\n1 4 2\n2 5 3\n",
        '{"p": [4, 5], "q": [1, 2, 3]}',
    ],
)
def test_gaps(read, text):
    found = read(text)
    assert (found.p, found.q) == ([4, 5], [1, 2, 3])


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("10,1\n9,2\n-1.5,3\n", {}, {-1.5: 3, 9: 2, 10: 1}),
        ("10,1\n9,2\n", {"text_keys": True}, {"10": 1, "9": 2}),
        ("      2 10\n      7 9\n", {}, {9: 7, 10: 2}),
        ("   2 10\n   7 9\n", {"format": "uniq"}, {9: 7, 10: 2}),
        ("      1 \n      2 a, b\n      3 x;y\n", {}, {"": 1, "a, b": 2, "x;y": 3}),
        ('"\t1\n"a\t2\nit\'s\t3\n', {}, {'"': 1, '"a': 2, "it's": 3}),
        ('"a,b",1\n"c ""d""",2\n', {}, {"a,b": 1, 'c "d"': 2}),
        ("# 1\n#tag 2\ncount 3\nword 4\n", {}, {"#": 1, "#tag": 2, "count": 3, "word": 4}),
        ("[ 1\n{ 2\n", {}, {"[": 1, "{": 2}),
        ("a 1,234\nb 5\n", {"decimal": "point"}, {"a": 1234, "b": 5}),
        ("a;1,250\nb;5\n", {"decimal": "comma"}, {"a": 1.25, "b": 5}),
        ("route 66,120\nroute 9,300\n", {"format": "csv"}, {"route 66": 120, "route 9": 300}),
        ("1 a b 5\n2 c 6\n", {"columns": "-,key,weight"}, {"a b": 5, "c": 6}),
    ],
)
def test_awkward_keys_and_options(read, text, options, expected):
    found = read(text, **options)
    assert list(zip(found.keys, found.p, strict=True)) == list(expected.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,1\n\nb,-2\n", "line 3: the weight '-2' is negative"),
        ("a,1\nb,2\na,3\n", "line 3: the key 'a' is repeated from line 1"),
        ("7,1\n007,2\n", "line 2: .*--text-keys"),
        ("key,p,q\na,1,1\nb,1,1\n", "line 3: 2 keys need 3 gap weights, not 2"),
        ("key,p,q\n,,1\nb,1,1\na,1,1\n", "line 4: .*must increase"),
        ('{"p": [1,\n -2]}', "line 2: .*negative"),
        ('{"a": 1,\n "a": 2}', "line 2: the key 'a' is repeated"),
        ('{"p": [1, 2],\n "q": [1, 2]}', "line 2: 2 weights in p need 3 gap weights"),
        ('{"p": [1,\n 2,]}', "line 2: not valid JSON"),
        ('{"a": true}', "line 1: 'true' is not a number"),
        ("a,\nb,1\nc,2\n", "line 1: expected a number"),
        ("a,n/a\nb,1\nc,2\n", "line 1: expected a number"),
        ("a,1\nb,many\nc,2\n", "line 2: 'many' is not a number"),
        ("a,1\nb\nc,2\n", "line 2: a weight is missing"),
        ("a,1\nword,count\nz,2\n", "line 1: this row lies above the header"),
        ("word,count\na,1,234\n", "line 2: 3 fields"),
        ("a,1\nb,2\nTotal,3\n", "line 3: this looks like a total"),
        ("a,1\nb,2\n,3\n", "line 3: the key is missing; if this row is a total"),
        ("      1 a\n      2 b\n      3 total\n", "line 3: this looks like a total"),
        ("Summe,3\na,1\nb,2\n", "line 1: this looks like a total"),
        ("Counts for 2024\na 1\nb 2\n", "line 1: if this is a title"),
        ("0,1\na,1\nb,2\n", "line 1: if this is a title"),
        ("New York,1950\nBoston,700\nDenver,500\n", "line 1: .*give --columns key,weight$"),
        ("a;1.234\nb;5\n", "line 1: .*--decimal"),
        ("a;1,5\nb;2.5\n", "line 2: '2.5' is not a number with a decimal comma"),
        ("a 1,234\nb 5,678\n", "line 1: .*--format"),
        ("1,234\n5,678\n", "line 1: .*--format"),
        ("   2 10\n   7 9\n", "line 1: .*--format uniq"),
        ("a 1 234\nb 567\n", "line 1: a space may lie inside a number"),
        ("a 5 0.5\nb 5 0.5\n", "line 1: .*--columns"),
        ("word,count,frequency\na,1,1\n", "line 1: .*--columns"),
        ("3 2\n", "line 1: this may be two weights"),
        ("2\n5,7\n", "line 2: this may be one weight, or the two"),
        ("a,1\nb,1e99999\n", "line 2: .*past the limit"),
        ("a,1\ncaf\xe9,2\n".encode("latin-1"), "line 2 is not UTF-8"),
        ("word,count\n", "line 1: the file ends"),
        ("", "there are no data"),
        ("1\n" * 101, "101 lines are past the limit"),
    ],
)
def test_a_message_names_the_line_and_the_cause(read, text, message):
    with pytest.raises(BadInput, match=f"input: {message}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("10\n20\n30\n60\n", "weight", "line 4: '60' is the sum"),
        ("p\n0.333\n0.333\n0.333\n1\n", "weight", "line 5: '1' is the sum"),
        ("10, 20, 30, 60", "weight", "line 1: '60' is the sum"),
        ("1,10\n2,20\n3,30\n6,60\n", "key,weight", "line 4: '60' is the sum"),
        ("p,q\n,1\n1,1\n2,1\n3,1\n6,4\n", "weight,gap", "line 6: '6' is the sum"),
        ("3\n34\n8\n50\n", "weight", "line 1: '3' is the number of weights"),
        ("3\n0.5\n0.2\n0.3\n", "weight", "line 1: '3' is the number of weights"),
    ],
)
def test_a_total_or_a_count_is_a_weight_only_if_the_columns_are_named(read, text, columns, message):
    with pytest.raises(BadInput, match=f"{message}.* --columns {columns} "):
        read(text)
    assert len(read(text, columns=columns).p) == 4


@pytest.mark.parametrize(
    "text",
    [
        "1\n2\n3\n",
        "1\n1\n2\n4\n8\n",
        "".join(f"{2**power}\n" for power in range(12)),
        "0.1\n0.15\n0.25\n0.5\n",
        "0\n0\n7\n0\n7\n",
        "1,10\n2,20\n3,30\n4,60\n",
        "a,10\nb,20\nc,30\nd,60\n",
        "4\n2\n6\n3\n1\n",
        "      2 \n      1 a\n      5 b\n",
    ],
)
def test_a_sum_or_a_count_that_is_common_by_chance_is_a_weight(read, text):
    assert len(read(text).p) == text.count("\n")
