"""Fill in the templates of the practice page, a single sheet and the quiz."""


def render(template: str, **values: object) -> bytes:
    from jinja2 import Environment, PackageLoader  # Lesson 10 need not wait for this.

    templates = Environment(loader=PackageLoader("astar_lib.teaching"), autoescape=True)
    return templates.get_template(template).render(values).encode()
