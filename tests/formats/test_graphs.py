from fractions import Fraction

import pytest

import theorems
from theorems.errors import BadInput
from theorems.formats.graphs import read_graph

MARKET = "%%MatrixMarket matrix coordinate"


def spelled(graph):
    edges = sorted(("-".join(sorted(ends)), weight) for *ends, weight in graph.edges())
    return " ".join(ends + f":{weight}" * (weight != 1) for ends, weight in edges)


@pytest.mark.parametrize(
    ("text", "n", "edges"),
    [
        ("0 1\n1 2\n", 3, "0-1 1-2"),
        ("1 2\n2 3\n", 3, "1-2 2-3"),
        ("1 2\n2 12\n2 2\n1 2", 3, "1-2 1-2 12-2 2-2"),
        ("a \u00e9\ne\u0301 b\n", 3, "a-\u00e9 b-\u00e9"),
        ("u v\nv w\n", 3, "u-v v-w"),
        ("u v\na b\n", 2, "a-b"),
        ("person,friend\n1,2\n", 2, "1-2"),
        ("# remark\n% remark\n\na b 0.1 # remark\nb\tc  2e3\n", 3, "a-b:1/10 b-c:2000"),
        ("Source,Target,Type,Weight\na,b,Undirected,2\n", 2, "a-b:2"),
        ("id,source,target\n7,1,2\n8,2,3\n", 3, "1-2 2-3"),
        (",0,1\n0,5,6\n1,6,7\n", 3, "5-6 6-7"),
        (",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n", 3, "a-b:2 b-c:3"),
        ("a b\nc d\n", 4, "a-b c-d"),
        ("weight|from|to\n2|a|b\n", 2, "a-b:2"),
        ("Roads\n\nfrom;to;km\na;b;1,5\n;;\n", 2, "a-b:3/2"),
        ("a b 1,5\nb c 2\n", 3, "a-b:3/2 b-c:2"),
        ('New York,"Rome, Ohio",3\n', 2, "New York-Rome, Ohio:3"),
        ("New York\tRome\nRome\tOslo\n", 3, "New York-Rome Oslo-Rome"),
        ("1 -- 2\n2 -- 3\n", 3, "1-2 2-3"),
        ("0 1 {'weight': 2.5}\n1 2 {}\n", 3, "0-1:5/2 1-2"),
        (f"a b {10**30 + 1}\n", 2, f"a-b:{10**30 + 1}"),
        ("4 2\n1 2 5\n2 3 6\n", 4, "1-2:5 2-3:6"),
        ("3\n2\n0 1\n1 2\n", 3, "0-1 1-2"),
        ("1\t2\t3\t4\t\r\n2\t1\t\r\n3\t1\t\r\n4\t1\t\r\n", 4, "1-2 1-3 1-4"),
        ("1 2 2 3\n2 1 1\n3 1\n4", 4, "1-2 1-2 1-3"),
        ("a: b, c\nb: a\nc: a\n", 3, "a-b a-c"),
        ("1\t2,5\t3,7\n2\t1,5\n3\t1,7\n", 3, "1-2:5 1-3:7"),
        ("% remark\n4 2\n3 4\n\n1\n1\n", 4, "1-3 1-4"),
        ("3 2 1\n2 5 3 7\n1 5\n1 7\n", 3, "1-2:5 1-3:7"),
        ("3 1 011 2\n9 9 2 5\n9 9 1 5\n9 9\n", 3, "1-2:5"),
        ("3 1 110\n4 9 2\n4 9 1\n4 9\n", 3, "1-2"),
        ("0 2 0 1\n2 0 3 0\n0 3 0 0\n1 0 0 0\n", 4, "1-2:2 1-4 2-3:3"),
        ("4\n0 2 0 1\n2 0 3 0\n0 3 0 0\n1 0 0 0\n", 4, "1-2:2 1-4 2-3:3"),
        ("#source target weight\n#made in 2024\na b 2\n#a c 5\nb c 3\n", 3, "a-b:2 b-c:3"),
        ("#nodes 3\n1 2\n#4 1\n2 3\n", 3, "1-2 2-3"),
        ("c remark\np edge 4 2\ne 1 2\nc\ne 2 3 4\n", 4, "1-2 2-3:4"),
        (f"{MARKET} pattern symmetric\n4 4 3\n1 1\n2 1\n3 2\n", 4, "1-1 1-2 2-3"),
        (f"{MARKET} real general\n2 2 2\n1 2 0.1\n2 1 0.1\n", 2, "1-2:1/10"),
        (f"{MARKET} integer general\n3 3 2\n1 2 4\n2 3 5\n", 3, "1-2:4 2-3:5"),
    ],
)
def test_formats(saved, text, n, edges):
    graph = read_graph(saved(text))
    assert (len(graph.names), spelled(graph)) == (n, edges)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 2 4\n2 1 3\n3 2 4\n4 3 1\n", {"edges": 1, "adjacency": 2}),
        ("3 2\n1 2\n1 3\n", {"edges": 2, "counted": 1}),
        ("4 4\n2 4\n1 3\n2 4\n1 3\n", {"edges": 0, "metis": 2}),
        ("1 2\n2 1\n2 3\n3 2\n", {"edges": 2, "both-ways": 1}),
        ("0 1 1\n1 0 5\n1 5 0\n", {"edges": 0, "matrix": 2}),
        ("3\n0 1 2\n1 0 1\n2 1 0\n", {"counted": 0, "matrix": 2}),
        ("p sp 2 2\na 1 2 3\na 2 1 3\n", {"dimacs": 6, "dimacs-both-ways": 3}),
    ],
)
def test_a_file_with_two_answers_needs_a_format(saved, text, values):
    for format, value in values.items():
        with pytest.raises(BadInput, match=f"--format {format} if"):
            theorems.solve("min-cut", saved(text))
        assert theorems.solve("min-cut", saved(text), format=format).value == value


def test_readings_with_one_answer_need_no_format(saved):
    assert theorems.solve("min-cut", saved("1 2\n2 1\n3 4\n4 3\n")).value == 0


def test_a_list_of_each_edge_once_must_be_asked_for(saved):
    path = saved("1 2 3\n2 3\n3\n")
    with pytest.raises(BadInput, match="do not list each other"):
        read_graph(path)
    assert spelled(read_graph(path, "adjacency-once")) == "1-2 1-3 2-3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("person,friend\nann,bob\nbob,cy\n", "line 1: 'person' and 'friend' meet no other"),
        ("from,to\nann,bob\nfrom,to\nbob,cy\n", "line 1: 'from' and 'to' meet no other"),
        ("0,1,2\na,b,5\nb,c,5\n", "line 1: '0' and '1' meet no other"),
        ("1,2\n2,3\nTotal,2\n", "line 3: 'Total' looks like the label of a total"),
        ("1 2\n2 3\n0 0\n", "line 3: '0' looks like a mark for the end"),
        ("1,2\n2,3\n3,NaN\n", "line 3: 'NaN' looks like a missing value"),
        ("1,2\n#N/A,3\n2,3\n", "line 2: '#N/A'"),
        ("(1, 2)\n(2, 3)\n", "line 1: '.1' looks like a rule or a piece of a bracket"),
        ("Ann,Bob\nbob,Cy\n", "line 2: 'bob' may be another spelling of 'Bob'"),
        ("0,3,4,\n3,0,2,\n4,2,0,\n1,5,2,\n", "matrix of weights whose last column is missing"),
        ("0 3 4\n3 0 2\n4 2 0\n1 5 2\n", "whose last column is missing"),
        (",3,4,1\n,0,2,5\n,2,0,2\n,5,2,0\n", "whose first column is missing"),
        ("0;3;\n3;0;\n4;2;\n", "whose last column is missing"),
        ("a b\n\ufeffb c\n", "line 2: .* another spelling of 'b'"),
    ],
)
def test_a_line_that_may_be_no_edge_needs_a_format(saved, text, message):
    with pytest.raises(BadInput, match=message):
        read_graph(saved(text))
    assert len(read_graph(saved(text), "edges").tails) == text.count("\n")


@pytest.mark.parametrize("format", [None, "edges"])
@pytest.mark.parametrize(
    "text", ["a b\n#tag b\n", "a b 2\n%tag a 1\nb c 3\n", 'from,to\n"#tag",a\na,b\n']
)
def test_a_comment_that_may_be_an_edge_is_asked_about(saved, text, format):
    with pytest.raises(BadInput, match=r"line 2: '.tag' may be a vertex or begin a comment"):
        read_graph(saved(text), format)
    assert "tag" not in spelled(read_graph(saved(text.replace("tag", " tag")), format))


def test_the_zeros_of_a_matrix_may_be_spelled_as_spreadsheets_do(saved):
    assert spelled(read_graph(saved("0,00;1,5\n1,5;0E+00\n"), "matrix", "comma")) == "1-2:3/2"


def test_a_doubtful_mark_must_be_named(saved):
    path = saved("a;b;1,234\n")
    with pytest.raises(BadInput, match="--decimal"):
        read_graph(path)
    assert list(read_graph(path, decimal="comma").edges()) == [("a", "b", Fraction(1234, 1000))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edges"),
        ("a b 1\nb c -2\n", "line 2: the weight is negative"),
        ("a b nan\nc d 1\n", "line 1: 'nan' is not a number"),
        ("from,to,weight\n", "there are no edges"),
        ("a b 1\nb c\n", "line 2: expected 3 fields"),
        ("a,b,1\nb,,1\n", "line 2: a vertex is missing"),
        ("target,weight\na,1\n", "line 2: expected two vertices"),
        ("Title\n1 2 3 4\n2 1\n3 1\n4 1\n", "line 1: the other vertices are numbers"),
        ("id,person,friend\n1,7,8\n2,8,9\n", "line 1: is 'id' a vertex"),
        ('source,\n-rget,"', "line 1: expected two vertices"),
        ("a-b\nb-c\n", "line 1: expected two vertices"),
        ("a,b 5\nb,c 6\n", "line 1: .* one separator"),
        ("1 2\n02 3\n", "line 2: is '02' the vertex '2'"),
        ("1 2 5 1999\n2 3 5 2001\n", "name columns"),
        ("1 2 3 4\n2 1\n3 1\n4 2\n", "line 1: '1' and '4' do not list each other"),
        ("3 5\n2 3\n1\n1\n", "5 edges are announced"),
        ("4 3\n1 2 5\n2 3 6\n", "3 edges are announced"),
        ("p edge 2 2\ne 1 2\n", "line 1: 2 edges are announced"),
        ("p edge 2 1\ne 0 1\n", "line 2: '0' is not one of the 2 vertices"),
        ("p edge 99999999999 0\n", "past the limit"),
        (f"{MARKET} real general\n2 2 2\n1 2 1\n2 1 3\n", "line 3: .* do not list each other"),
        (f"{MARKET} real general\n2 3 1\n1 2 1\n", "square"),
    ],
)
def test_bad_files(saved, text, message):
    with pytest.raises(BadInput, match=f"input: .*{message}"):
        read_graph(saved(text))


def test_a_damaged_matrix_is_told_its_fault_as_a_matrix(saved):
    with pytest.raises(BadInput, match=r"As matrix, line 2: .*'NaN'"):
        read_graph(saved("0,3,4,1\n3,0,NaN,5\n4,2,0,2\n1,5,2,0\n"))
