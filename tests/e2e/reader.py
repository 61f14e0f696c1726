"""Works a page as a screen reader does: by the roles and names in Chromium's accessibility tree."""

import re
from types import SimpleNamespace

from harness import wait_for

# Notes each sentence that is added to a live region, with the time.
LISTEN = """
window.spoken = [];
for (const region of document.querySelectorAll("[role=status], [role=alert]")) {
    new MutationObserver(changes => changes.forEach(change => change.addedNodes.forEach(line =>
        window.spoken.push([line.textContent, performance.now()])
    ))).observe(region, {childList: true});
}"""


class Reader:
    def __init__(self, browser):
        self.browser = browser

    def nodes(self):
        """Each has a role, name, description and value, its properties, and its `children`."""
        tree = self.browser.devtools("Accessibility.getFullAXTree")["nodes"]
        made = {node["nodeId"]: SimpleNamespace(
            **{field: node.get(field, {}).get("value", "") for field in ("role", "name", "description", "value")},
            properties={each["name"]: each["value"].get("value") for each in node.get("properties", [])},
            element=node.get("backendDOMNodeId"), ignored=node["ignored"]) for node in tree}
        for node in tree:
            made[node["nodeId"]].children = [made[child] for child in node.get("childIds", []) if child in made]
        return [node for node in made.values() if not node.ignored]

    def find(self, role, name, **options):
        """The first node of that role whose whole name matches the regular expression."""
        return wait_for(
            lambda: next((node for node in self.nodes() if node.role == role and re.fullmatch(name, node.name)), None),
            lambda: f"{role} {name!r} among {[(node.role, node.name) for node in self.nodes() if node.name]}",
            **options)

    def call(self, role, name, method):
        element = self.browser.devtools("DOM.resolveNode", backendNodeId=self.find(role, name).element)
        self.browser.devtools("Runtime.callFunctionOn", objectId=element["object"]["objectId"], userGesture=True,
                              functionDeclaration=f"function () {{ this.{method}(); }}")

    def press(self, name, role="button"):
        self.call(role, name, "click")

    def focus(self, role, name):
        self.call(role, name, "focus")

    def focused(self):
        """The role and name of what has the focus inside the page, or None."""
        return next(((node.role, node.name) for node in self.nodes()
                     if node.properties.get("focused") and node.role != "RootWebArea"), None)

    def wait_focus(self, role, name):
        wait_for(lambda: self.focused() == (role, name), lambda: f"the focus on {name!r}, not {self.focused()}")

    def table(self, name):
        """The names of its cells, row by row."""
        return [[cell.name for cell in row.children if cell.role in ("cell", "columnheader")]
                for row in self.find("table", name).children if row.role == "row"]

    def listen(self):
        self.browser.script(LISTEN)

    def spoken(self):
        """Each sentence since listen(), and when it was said, on the trace's clock."""
        return self.browser.script("return window.spoken")
