from tests.reminders.conftest import rig
from tests.support.scene import scene

__all__ = ["rig", "scene"]
