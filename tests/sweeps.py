"""`make test` runs a sample of each sweep, and `make test-all` runs the rest."""

import pytest

ParameterSet = type(pytest.param())


def slow(case):
    """One case for `parametrize`: a single value, or a `pytest.param` of several."""
    if not isinstance(case, ParameterSet):
        case = pytest.param(case)
    return pytest.param(*case.values, id=case.id, marks=[*case.marks, pytest.mark.slow])


def sample(cases, every):
    """All the cases, marked as slow but for the first and then one in `every`."""
    return [slow(case) if number % every else case for number, case in enumerate(cases)]


def sample_of(cases, keep):
    """All the cases, marked as slow but for those in `keep`."""
    assert set(keep) <= set(cases)
    return [case if case in keep else slow(case) for case in cases]
