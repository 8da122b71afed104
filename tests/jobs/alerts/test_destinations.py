import pytest

from smallprint.jobs.alerts.destinations import DestinationError, read_destinations

TABLE = '[[alert]]\nurl = "json://me:hunter2@127.0.0.1/hook"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = f'{TABLE}name = "Légal"\nservices = ["Acme"]\nimportance = "Reversal"\n'
    (path := tmp_path / "alerts.toml").write_text(text, encoding, newline="\r\n")
    (found,) = read_destinations([], path)
    assert (found.name, found.services, found.importance) == ("Légal", ["Acme"], "reversal")
    assert "hunter2" not in f"{found} {found!r}"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "line 1: There is no destination"),
        ("[[alert]]\nurl = json://me:hunter2@127.0.0.1", "line 2: This is not valid TOML"),
        (f'{TABLE}"json://me:hunter2@127.0.0.1" = 1', "line 3: This is not one of"),
        (f"{TABLE}[[alerts]]", "line 3: This does not belong"),
        (f'{TABLE}[[alert]]\nname = "Legal"', "line 3: This destination has no `url`"),
        (f'{TABLE}importance = "high"', "line 3: `importance` must be one of reversal"),
        (f'{TABLE}services = "Acme"', "line 3: `services` must be a list"),
        (f"{TABLE}unreadable_after = true", "line 3: `unreadable_after` must be a number"),
        (TABLE * 2, "line 4: This is the same destination as .*line 2"),
        (TABLE * 101, "at most 100"),
    ],
)
def test_a_fault_is_named_by_its_line_and_not_quoted(tmp_path, text, fault):
    (path := tmp_path / "alerts.toml").write_text(text)
    with pytest.raises(DestinationError, match=fault) as caught:
        read_destinations([], path)
    assert "hunter2" not in str(caught.value)


def test_a_new_password_does_not_make_a_new_destination():
    def fingerprint(url):
        return read_destinations([url], None)[0].fingerprint

    for url in ("mailto://me:{}@127.0.0.1:25?to=a@b.example", "mailto://127.0.0.1?pass={}&to=a"):
        assert fingerprint(url.format("old")) == fingerprint(url.format("new"))
        assert fingerprint(url.format("old")) != fingerprint(url.format("old").replace("=a", "=c"))
    assert fingerprint("json://127.0.0.1:81/a") != fingerprint("json://127.0.0.1:82/a")
