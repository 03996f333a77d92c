from bench.wording import plural


def test_only_a_count_of_one_takes_the_singular():
    assert [plural(count, "judge") for count in (0, 1, 2)] == ["0 judges", "1 judge", "2 judges"]
    assert [plural(count, "reply is", "replies are") for count in (1, 2)] == ["1 reply is", "2 replies are"]
