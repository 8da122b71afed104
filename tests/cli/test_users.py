from django.contrib.auth import authenticate

from smallprint.web.models import token_owner


def test_an_account_from_start_to_end(sqlite_store, smallprint):
    assert "too short" in smallprint("user", "add", "curator", stdin="abc\n").stderr
    assert smallprint("user", "add", "curator", stdin="a long passphrase\r\n").returncode == 0
    assert "already exists" in smallprint("user", "add", "curator", stdin="another one").stderr
    assert authenticate(username="curator", password="a long passphrase")
    token = smallprint("user", "token", "curator").stdout.strip()
    assert token_owner(token).username == "curator"
    smallprint("user", "disable", "curator")
    assert not token_owner(token)
    assert not authenticate(username="curator", password="a long passphrase")
    assert (sqlite_store / "secret-key").stat().st_mode & 0o077 == 0
