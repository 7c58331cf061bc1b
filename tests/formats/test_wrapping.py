import pytest

from theorems.errors import BadInput
from theorems.formats.graphs import read_graph
from theorems.formats.points import as_points
from theorems.formats.weight_files import read_weights
from theorems.formats.weights import Spelling


def keys(file):
    return list(read_weights(file, None, None, Spelling(), most_lines=100).keys)


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("header", ["", "name|x|y\n", 'name|"x\n(km)"|y\n'])
@pytest.mark.parametrize("step", [1, -1])
def test_a_point_keeps_its_whole_name(saved, separator, header, step):
    rows = ['"New\r\nYork"|0|0\n', "Rome|1|2\n"][::step]
    points = as_points(saved("".join([header, *rows]).replace("|", separator)))
    assert points.names == ["New York", "Rome"][::step]
    assert points.numerators == [(0, 0), (1, 2)][::step]


@pytest.mark.parametrize("separator", ",;\t")
def test_so_do_keys_and_vertices(saved, separator):
    assert keys(saved('"New\nYork"|3\nRome|1\n'.replace("|", separator))) == ["New York", "Rome"]
    graph = read_graph(saved('Rome|"Main St\nBoston, MA"\nRome|Oslo\n'.replace("|", separator)))
    assert list(graph.names) == ["Rome", "Main St Boston, MA", "Oslo"]


def test_later_lines_keep_their_numbers(saved):
    with pytest.raises(BadInput, match="line 4"):
        as_points(saved('"New\nYork",0,0\nRome,1,2\nOslo,1\n'))


def test_a_quotation_over_what_may_be_rows_is_asked_about(saved):
    with pytest.raises(BadInput, match="line 2: a quotation runs on"):
        keys(saved('a,1\n"b,2\nc",3\n'))


@pytest.mark.parametrize("separator", "\t ")
def test_stray_quotation_marks_in_a_table_of_words_join_nothing(saved, separator):
    assert keys(saved('"a|2\nb|1\nc"|3\n'.replace("|", separator))) == ['"a', "b", 'c"']
