import json

from evalkit.saving import STATE, keep_widgets


def notebook(shown, **widgets):
    views = [{"data": {"application/vnd.jupyter.widget-view+json": {"model_id": k}}} for k in shown]
    state = {key: {"model_name": name, "state": traits} for key, (name, traits) in widgets.items()}
    return {"cells": [{"outputs": views}], "metadata": {"widgets": {STATE: {"state": state}}}}


def test_a_save_keeps_just_what_is_shown_and_prefers_the_new(tmp_path):
    box, link = (
        ("Box", ["IPY_MODEL_b", "IPY_MODEL_c"]),
        ("LinkModel", ["IPY_MODEL_a", "IPY_MODEL_b"]),
    )
    kept = {"a": box, "b": ("Output", {"model_id": "d"}), "d": ("Any", "IPY_MODEL_a"), "e": link}
    old = notebook("az", **kept, c=("Any", 1), y=("LinkModel", "IPY_MODEL_z"), z=("Any", 0))
    (tmp_path / "old").write_text(json.dumps(old))
    (tmp_path / "cut").write_text('{"cells": [')
    new = notebook("ax", c=("Any", 2), unshown=("Any", 3))
    keep_widgets(new, [tmp_path / name for name in ("missing", "cut", "old")])
    assert new == notebook("ax", **kept, c=("Any", 2))
