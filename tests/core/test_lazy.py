from learning_hooks.core.lazy import cached_property


def test_each_instance_computes_its_value_once():
    class Counted:
        calls = 0

        @cached_property
        def value(self):
            Counted.calls += 1
            return Counted.calls

    one, other = Counted(), Counted()
    assert (one.value, other.value, one.value) == (1, 2, 1)
    assert isinstance(Counted.value, cached_property)
