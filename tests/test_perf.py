"""The benchmarks that drive whole commands still run. Nothing here is timed."""

from bench import latest_rows
from bench.publish.view import BoardView
from perf import pages, scale
from perf.harness import loopback_server
from tests.publish.sites import MODELS, furnished


def test_the_scale_benchmark_fills_a_board_that_leaves_no_call_pending(tmp_path, monkeypatch):
    monkeypatch.setattr(scale, "MODELS", 3)
    with loopback_server() as url:
        scale.lay_out(tmp_path, url, seeds=6)
        scale.month(tmp_path, "2026-01")
    rows = latest_rows(tmp_path / "bench.yaml")
    coverage = {row.model: row.value for row in rows if (row.metric, row.slice) == ("coverage", "all")}
    assert coverage == {"m0": 100, "m1": 100, "m2": 100}


def test_the_pages_benchmark_copies_models_with_all_their_numbers():
    original = furnished(MODELS, "快递单怎么处理？")
    view = BoardView(pages.with_models(original, 9))
    assert (len(view.everyone), len(view.agents.everyone), len(view.images.everyone)) == (9, 9, 1)
    assert view.models["model-8"].rows.keys() == BoardView(original).everyone[0].rows.keys()
    assert all(len(model.head_to_head) == 8 for model in view.everyone)
