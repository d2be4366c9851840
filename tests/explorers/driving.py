"""An explorer without a browser: set its controls, drag its handles, read what it shows."""

import itertools
import random
import xml.etree.ElementTree as ET

from course import explore

NAMES = dir(explore)
_clock = itertools.count()


class Driver:
    def __init__(self, name, *args, **kwargs):
        self.explorer = getattr(explore, name).__wrapped__(*args, **kwargs)
        self.controls = {control.description: control for control in self.explorer.controls}

    def set(self, values):
        for label, value in values.items():
            self.controls[label].value = value
        return self

    def drag(self, handle, x, y):
        assert handle in self.explorer.scene.moves()
        self.explorer.picture.drag = [handle, x, y, next(_clock)]
        return self

    def hold(self, held=True):
        """Put the pointer down on a handle or a slider, or lift it."""
        self.explorer.picture.held = held
        return self

    def press(self, label):
        self.explorer.buttons[label].click()
        return self

    def __getitem__(self, name):
        """A row of the table as it is shown: its text, or a list if it has several columns."""
        rows = {
            row.get("data-name"): row
            for row in _parse(self.parts[0].replace("</div> <div>", " ;")).iter("tr")
        }
        cells = ["".join(cell.itertext()) for cell in rows[name].iter("td")]
        return cells[0] if len(cells) == 1 else cells

    def number(self, name, column=None):
        text = self[name] if column is None else self[name][column]
        return float(text.replace("−", "-").replace(",", ""))

    @property
    def parts(self):
        picture = self.explorer.picture
        return [*picture.parts, picture.backdrop + picture.scenery]

    @property
    def caption(self):
        return "".join(_parse(self.parts[1]).itertext())

    @property
    def notice(self):
        return "".join(_parse(self.parts[2]).itertext())

    @property
    def picture(self):
        return _parse("".join([self.parts[-1], *self.parts[3:-1]]))


def choices(control):
    return list(getattr(control, "_options_values", (False, True)))


def tour(driver, random_states=30):
    """Take an explorer to each end of each control, through its buttons, and to seeded random states."""
    rng = random.Random(0)
    yield "the start"
    for label, control in driver.controls.items():
        for end in (0, -1):
            driver.press("Reset").set({label: choices(control)[end]})
            yield f"{label} = {control.value}"
    for label in driver.explorer.buttons:
        driver.press("Reset").press(label)
        yield label
    for state in range(random_states):
        with driver.explorer.one_redraw():
            for control in driver.controls.values():
                options = choices(control)
                # Zero and the two ends are where the degenerate states are.
                edges = [options[0], options[-1], 0 if 0 in options else options[0]]
                control.value = rng.choice(edges if state % 2 else options)
        yield str({label: control.value for label, control in driver.controls.items()})
        if (handles := list(driver.explorer.scene.moves())) and state % 3 == 0:
            handle, x, y = rng.choice(handles), rng.uniform(-1e4, 1e4), rng.uniform(-1e4, 1e4)
            driver.drag(handle, x, y)
            yield f"and then {handle} dragged to {x}, {y}"


def _parse(markup):
    return ET.fromstring(f"<root>{markup}</root>")
