import pickle

import pytest

from fullround_rules.records import changed, derived, kept_on, record


@record
class Purse:
    gold: int
    owner: str = ""

    @derived("gold")
    def coins(self):
        return [1] * self.gold

    @derived()
    def label(self):
        return f"{self.owner}'s {self.gold}"


@kept_on(Purse, "owner")
def letters(purse):
    return list(purse.owner)


def test_a_copy_keeps_a_value_until_one_of_its_inputs_changes():
    purse = Purse(2, "Al")
    coins, name = purse.coins, letters(purse)
    renamed, richer = changed(purse, owner="Bo"), changed(purse, gold=3)
    assert renamed.coins is coins
    assert letters(richer) is name
    assert (richer.coins, letters(renamed)) == ([1, 1, 1], ["B", "o"])


def test_a_value_that_names_no_inputs_depends_on_every_field():
    purse = Purse(2, "Al")
    assert purse.label == "Al's 2"
    assert (changed(purse, gold=3).label, changed(purse, owner="Bo").label) == ("Al's 3", "Bo's 2")


def test_kept_values_are_not_pickled_or_compared():
    used, fresh = Purse(2, "Al"), Purse(2, "Al")
    assert (used.coins, letters(used)) == ([1, 1], ["A", "l"])
    assert pickle.dumps(used) == pickle.dumps(fresh)
    assert pickle.loads(pickle.dumps(used)) == used == fresh


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="no field silver"):
        changed(Purse(2), silver=1)
    with pytest.raises(TypeError, match="no field silver"):
        kept_on(Purse, "silver")(letters)
