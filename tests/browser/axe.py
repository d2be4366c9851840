"""axe-core, with all of its default rules."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, within=None):
    """A line for each element with a serious or critical fault, in the whole page or `within` a selector."""
    found = Axe().run(page, within).response
    assert "color-contrast" in {rule["id"] for rule in (*found["passes"], *found["violations"])}, (
        "nothing was seen"
    )
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
