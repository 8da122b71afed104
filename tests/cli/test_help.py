import re

import typer

from smallprint.cli import app


def test_every_command_is_listed_once_under_its_reader(smallprint):
    _, *parts = re.split(r"^(\w[\w ]+):\n", smallprint("--help").stdout, flags=re.MULTILINE)
    groups = {
        heading: re.findall(r"^  ([a-z][a-z-]*)  +\S", body, re.MULTILINE)
        for heading, body in zip(parts[::2], parts[1::2], strict=True)
        if heading != "Options"
    }
    assert list(groups) == ["Checking a policy", "Curating", "Running a server", "Training"]
    listed = [name for names in groups.values() for name in names]
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)
