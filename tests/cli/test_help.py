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


def test_the_list_gives_only_the_first_line_of_a_commands_help():
    commands = typer.main.get_command(app).commands.values()
    assert [each.name for each in commands if "\n" in (each.short_help or each.help)] == []


def test_arguments_are_named_in_capitals_and_typer_alone_adds_the_dots():
    commands = list(typer.main.get_command(app).commands.values())
    commands += [each for group in commands for each in getattr(group, "commands", {}).values()]
    parameters = [parameter for each in commands for parameter in each.params]
    names = {p.metavar or p.name for p in parameters if p.param_type_name == "argument"}
    assert {name for name in names if not re.fullmatch("[A-Z]+", name)} == set()
