import numpy as np
import pytest

import theorems
from theorems.errors import BadInput

SIZES = {
    "lines": ("min-cut", lambda: "\n" * 5_000_001, "5,000,000 lines"),
    "rows": ("disk-cover", lambda: "\n" * 2_100_001, "2,100,000 lines"),
    "line": ("min-cut", lambda: "a b\n" + "c" * 20_000_001, "line 2 is past the limit"),
    "fields": ("optimal-bst", lambda: "1," * 50_000, "line 1: the fields are past the limit"),
    "quotation": ("min-cut", lambda: f'a,"{"b" * 200_000}"', "cannot be split"),
    "json": ("disk-cover", lambda: f"[{'[1,2],' * 1_000_001}[1,2]]", "2,000,000 values"),
    "vertices": ("min-cut", lambda: f"p edge {10**12} 0", "past the limit of 2,000,000"),
    "exponent": ("disk-cover", lambda: "1e999999,2", "line 1: .* 4-digit exponents"),
    "bits": ("min-cut", lambda: "a b 1e-9999\n" + "b c 1\n" * 20_000, "more in all"),
}


@pytest.mark.parametrize("size", SIZES)
def test_past_a_limit(saved, size):
    problem, text, message = SIZES[size]
    with pytest.raises(BadInput, match=message):
        theorems.solve(problem, saved(text()))


@pytest.mark.parametrize("shape", [(10**6, 10**6), (10**30, 2), (0, 10**12), (-1, 2)])
def test_a_npy_header_that_lies(tmp_path, shape):
    with open(path := tmp_path / "points.npy", "wb") as file:
        header = {"descr": "<i8", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(BadInput, match=r"points\.npy: "):
        theorems.solve("disk-cover", path)
