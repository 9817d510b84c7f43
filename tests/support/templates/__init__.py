"""Car Wars templates with plain figures, which any test may name as if its server had them."""

from importlib import resources

from rules.referee.store import Template

TEMPLATES = {
    name: Template(resources.files(__package__).joinpath(f"{name}.toml").read_text("utf-8"), None)
    for name in ("courier", "dart", "enforcer")
}
