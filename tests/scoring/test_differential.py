from .oracle import compare


def test_totals_agree_with_pymahjonggb():
    differing, seen = compare(seed=1, hands=5000)
    assert differing == []
    assert len(seen) >= 80
