"""A fifth system, to show that one needs nothing but `register`. Run it as `fullround`."""

from fullround_rules.analysis import curve, odds
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.model.settings import SystemSettings, setting
from fullround_rules.model.state import SystemState
from fullround_rules.records import record
from fullround_rules.systems import register


@record
class PaddingSettings(SystemSettings):
    system = "padding"

    thickness: int = setting(4, "What padding takes from each hit", least=1, most=20)


@record
class Dents(SystemState):
    system = "padding"

    absorbed: int = 0


class Padding(System):
    key = "padding"
    description = "Padding absorbs a little of each hit"
    state_type = Dents
    settings_type = PaddingSettings

    def absorb(self, target, damage, cause):
        taken = min(damage, self.rules.of(PaddingSettings).thickness)
        return target.with_state(Dents(target.state_of(Dents).absorbed + taken)), taken

    def summary(self, combatant):
        absorbed = combatant.state_of(Dents).absorbed
        return [f"padding has absorbed {absorbed}"] if self.on and absorbed else []


# Not under the test below, since the processes that work out odds import this file too.
register(Padding)
# Its odds are compared with only 400 attacks, and no test reads its curves.
odds.SAMPLES, curve.SAMPLES = 1_500, 10

if __name__ == "__main__":
    from fullround.cli import main

    main()
