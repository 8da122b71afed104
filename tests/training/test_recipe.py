import pytest

from smallprint import SmallprintError
from smallprint.training.recipe import load_recipe


def test_a_file_changes_only_its_own_keys_and_options_come_after_it(tmp_path):
    file, usual = tmp_path / "recipe.toml", load_recipe()
    file.write_text(
        "seed = 7\n[encoder]\nepochs = 9\nrestarts = 4\n[examples.claim_weights]\nbeside = 2\n",
        "utf-8-sig",
    )
    recipe = load_recipe(file, seed=None, encoder={"epochs": 5, "restarts": None})
    assert (recipe.seed, recipe.encoder.epochs, recipe.encoder.restarts) == (7, 5, 4)
    assert recipe.examples.claim_weights == usual.examples.claim_weights | {"beside": 2}
    assert (recipe.encoder.base, recipe.words) == (usual.encoder.base, usual.words)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[encoder]\nepocs = 2", "unknown field `epocs`"),
        (b"[encoders]\nepochs = 2", "unknown field `encoders`"),
        (b"[encoder]\nepochs = 0", r"encoder\.epochs"),
        (b"seed = 1\nseed = = 2", "line 2"),
        (b"\xff\xfe", "decode"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (file := tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(SmallprintError, match=rf"mine\.toml is not a valid recipe.*{cause}"):
        load_recipe(file)
