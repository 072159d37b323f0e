"""What is known about the calls of the libraries, by name."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


IN_PLACE_METHODS = _words(
    """append extend insert update sort reverse fill resize put partition itemset setdiag add clear
    pop popitem popleft appendleft remove discard setdefault setflags setfield eliminate_zeros
    sum_duplicates sort_indices fit partial_fit fit_transform fit_predict set_params assign_add
    __setitem__ __delitem__ __iadd__ __isub__ __imul__ __itruediv__"""
)
"""They change their object."""
IN_PLACE_FUNCTIONS = _words(
    """at fill_diagonal put put_along_axis putmask place copyto shuffle setattr setitem next iadd
    isub imul heappush heappop heapify insort"""
)
"""They change their first argument."""
IN_PLACE_KEYWORDS = _words("inplace copy overwrite_input overwrite_a overwrite_b overwrite_x")
UFUNC_INPUTS = {
    **dict.fromkeys(_words("negative abs absolute sqrt square exp log floor ceil rint sign"), 1),
    **dict.fromkeys(_words("logical_not invert reciprocal sin cos trunc"), 1),
    **dict.fromkeys(_words("add subtract multiply divide true_divide floor_divide power mod"), 2),
    **dict.fromkeys(_words("minimum maximum fmin fmax logical_and logical_or matmul dot round"), 2),
    "clip": 3,
}
"""A further positional argument is the `out` of these functions."""
DRAWS = _words(
    """random rand randn randint normal uniform choice choices integers permutation permuted shuffle
    sample standard_normal binomial poisson exponential rvs seed manual_seed set_seed set_state"""
)
"""They move a random generator on."""

NUMPY_VIEWS = _words(
    """asarray asanyarray ascontiguousarray asfortranarray asmatrix atleast_1d atleast_2d atleast_3d
    ravel reshape transpose squeeze expand_dims swapaxes moveaxis rollaxis diagonal diag einsum flip
    fliplr flipud rot90 real imag split array_split hsplit vsplit dsplit broadcast_to nditer
    broadcast_arrays as_strided sliding_window_view frombuffer require masked_array trim_zeros"""
)
"""Every other function of NumPy gives a new array."""
FRESH = _words(
    """len range int float bool str repr abs round sum min max any all copy deepcopy astype flatten
    tolist item mean std var argsort argmax argmin cumsum nonzero dot predict predict_proba score
    transform format join head describe info to_string plot hist"""
)
"""These builtins and methods change nothing, and what they give shares no memory with anything."""
SIZES = _words("shape size ndim dtype")

SHOWS = _words(
    """print pprint display show plot hist imshow set_printoptions printoptions testing testmod
    tabulate"""
)
SHOWING_LIBRARIES = _words(
    """matplotlib mpl_toolkits pylab seaborn plotly IPython rich tabulate pprint logging pytest
    unittest doctest timeit"""
)
COMPUTING_LIBRARIES = _words(
    """numpy scipy pandas sklearn torch tensorflow math cmath itertools collections functools
    operator random statistics fractions decimal datetime json re string copy typing dataclasses
    heapq bisect warnings __future__"""
)
"""Any library outside these two sets may act on the world, as `os` and `time` do."""
ACTING_BUILTINS = _words(
    "open exec eval compile exit quit input breakpoint __import__ globals locals vars __builtins__"
)
READ_STRINGS = _words("exec eval query evaluate globals locals vars")
"""They look up the names that a string holds."""
