"""Jinja's settings for the pages that Smallprint writes as files."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def html_templates(package: str, folder: str = "templates") -> Environment:
    return Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
