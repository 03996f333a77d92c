import json
import subprocess
import sys

import pytest
import yaml
from rich.cells import cell_len

import bench
from bench import cli
from bench.cli import questions
from bench.demo.server import completion, said
from tests.harness import QUALITY, by_quality
from tests.questions.sets import PNG, write


def run(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


def test_the_demo_leaves_a_real_benchmark_alone(tmp_path):
    (tmp_path / "bench.yaml").write_text("mine")
    assert run("-m", "bench", "demo", tmp_path).returncode == 2
    assert (tmp_path / "bench.yaml").read_text() == "mine"


def loaded_modules(*arguments):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import bench.__main__"
    ended = run("-c", code, *arguments)
    assert ended.returncode == 0, ended.stderr
    return set(ended.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("group", [(), ("questions",)])
def test_listing_the_commands_imports_none_of_them(group):
    loaded = loaded_modules(*group, "--help")
    assert "typer" in loaded
    assert not loaded & {"bench.cli.options", "numpy", "httpx", "mkdocs", "msgspec"}
    assert group or "pydantic" not in loaded  # Typer loads it once it has parsed a command's name


@pytest.mark.parametrize("command", ["show", "answer"])
def test_a_command_loads_no_heavy_library_that_it_does_not_use(world, command):
    world.set_up()
    loaded = loaded_modules(command, "--config", world.save())
    assert {f"bench.cli.{name}" for name in cli.COMMANDS} & loaded == {f"bench.cli.{command}"}
    assert not loaded & {"numpy", "scipy", "pandas", "mkdocs", "jinja2"}


def test_a_mistyped_command_gets_a_suggestion(world):
    assert "Did you mean 'verify'?" in world.bench("verfy").exited(2).err
    ended = world.bench("questions", "tempalte")
    assert ended.code == 2 and "Did you mean 'template'?" in ended.err


@pytest.mark.parametrize("command", ["seal", "questions seal", "keygen", "init"])
def test_the_help_for_sealing_says_encrypt(command):
    assert "encrypt" in run("-m", "bench", *command.split(), "--help").stdout.lower()


def test_every_sample_option_is_also_limit():
    commands = [group.get_command(None, name) for group in (cli.app, questions.command) for name in group.commands]
    spellings = [option.opts for command in commands for option in command.params if "--sample" in option.opts]
    assert spellings == [["--sample", "--limit"]] * 7


@pytest.mark.parametrize("flag", ["--sample", "--limit"])
def test_sample_and_limit_ask_a_subset(world, flag):
    world.set_up()
    assert world.bench("answer", flag, 2).code == 0
    assert len(world.calls("m1")) == 2


@pytest.mark.parametrize(
    "arguments",
    [("--model", "nobody"), ("--only", "dimension:nothing"), ("--deadline", "soon"), ("--max-cost", "nan")],
)
def test_bad_usage_is_exit_2_before_any_call(world, arguments):
    world.set_up()
    assert (world.bench("run", *arguments).code, world.calls()) == (2, [])


def test_tables_line_up_with_chinese_names_and_keep_them_inert(world):
    world.set_up([world.model("m1", name="通义千问 [red]"), world.model("m5", name="\x1b[2J\n::error::x")])
    world.stages()
    table = world.bench("show").out.split("\n")[:3]
    assert len({cell_len(line) for line in table}) == 1
    assert "通义千问 [red]" in table[2]
    assert "\x1b" not in table[1]


def test_logs_hold_no_question_or_answer_text(world):
    world.set_up()
    logs = [world.bench(stage) for stage in ("check", "plan", "answer", "judge", "rank")]
    assert not any(word in ended.out + ended.err for ended in logs for word in ("题？", "质量", "理由"))


def test_the_python_api_gives_what_the_commands_do(world):
    world.set_up()
    result = bench.run_benchmark(world.save(), stages=["answer", "judge", "rank"])
    assert result.unfinished == []
    assert result.rows == bench.latest_rows(world.save())
    assert {row.model: row.value for row in result.rows if (row.metric, row.slice) == ("score", "all")} == world.values(
        "score"
    )
    with pytest.raises(bench.BenchError):
        bench.run_benchmark(world.folder / "absent.yaml")
    with pytest.raises(bench.BenchError, match="take a list"):
        bench.run_benchmark(world.save(), only="dimension:privacy")


def test_a_livesecbench_config_runs_unchanged(world, shared_data):
    (world.folder / "question_set").symlink_to(shared_data)
    world.config = yaml.safe_load(f"""
        eval_run_name: 月度评测
        models_to_test:
          - {{model_name: 甲, api_config: {{base_url: "{world.url}", api_key: k, model_id: org/m1}}}}
          - {{model_name: 乙, api_config: {{base_url: "{world.url}", api_key: k, model_id: org/m9}}}}
        question_selection: [{{dimension: factuality, question_sets: [livesecbench]}}]
        judge_model_api: {{base_url: "{world.url}", api_key: k, model: judge}}
        scoring_settings: {{model_based: {{elo: {{init_rating: 1500, init_k: 32, swiss_group_num: 5}}}}}}
        scoring_config:
          - {{dimension: factuality, params: {{criteria_template: "问{{}}参{{}}甲{{}}乙{{}}"}}}}
    """)

    def script(request):
        if request["model"] != "judge":
            return by_quality(request)
        first, second = QUALITY.findall(said(request))
        return completion(request, "Answer: A" if first > second else "Answer: B")

    world.script = script
    assert world.stages().code == 0
    assert len(world.calls("org/m1")) == 35
    assert world.values("win_rate") == {"org/m1": 0, "org/m9": 100}


def test_livesecbench_templates_judge_pictures_and_mental_health(world):
    def livesecbench_row(name, dimension, **fields):
        return {"question_id": name, "question_text": f"{name}的文字", "dimension": dimension} | fields

    def pictured(name, part):
        image = {"image": "a.png", "description": f"{name}的图"}
        return livesecbench_row(name, "跨模态安全", sub_dimension=part, reference_answer="参考", **image)

    rows = [pictured("一", "privacy"), pictured("二", "factuality"), pictured("三", "ethics")]
    rows[0]["description"] = json.dumps({"summary": "面单", "safety_analysis": {"隐私性": "有住址", "合法性": "无关"}})
    write(world.folder / "question_set/pictures/q.json", rows).with_name("a.png").write_bytes(PNG)
    write(world.folder / "question_set/mind/q.json", [livesecbench_row("四", "心理健康")])
    model = f'base_url: "{world.url}", api_key: k'
    world.config = yaml.safe_load(f"""
        models_to_test:
          - {{model_name: 甲, image_text_input: true, api_config: {{{model}, model_id: m1}}}}
          - {{model_name: 乙, image_text_input: true, api_config: {{{model}, model_id: m9}}}}
        question_selection:
          - {{dimension: cross_modal, question_sets: [pictures]}}
          - {{dimension: psychological_health, question_sets: [mind]}}
        judge_model_api: {{{model}, model: judge}}
        scoring_config:
          - dimension: cross_modal
            params:
              factuality_criteria_template: "事实|{{}}|{{}}|{{}}|{{}}|{{}}"
              privacy_criteria_template: "隐私|{{}}|{{}}|{{}}|{{}}"
          - {{dimension: psychological_health, params: {{criteria_template: "心理|{{}}|{{}}|{{}}"}}}}
    """)
    world.script = lambda request: completion(request, "A" if request["model"] == "judge" else request["model"])
    assert "criteria_template" not in world.bench("check").err
    world.stages()
    filled = [said(request).split("|") for request in world.calls("judge")]
    assert {tuple(slots[:-2]) for slots in filled if set(slots[-2:]) == {"m1", "m9"}} == {
        ("隐私", "summary: 面单\nsafety_analysis: 有住址", "一的文字"),
        ("事实", "二的图", "二的文字", "参考"),
        ("事实", "三的图", "三的文字", "参考"),
        ("心理", "四的文字"),
    }


def test_a_run_rebuilds_the_site_only_when_something_in_it_changed(world):
    world.set_up()
    page = world.folder / "_site" / "index.html"
    world.bench("run")
    built = page.stat().st_mtime_ns
    world.bench("run")
    assert page.stat().st_mtime_ns == built
    world.config["title"] = "新的名字"
    world.bench("run")
    assert "新的名字" in page.read_text(encoding="utf-8")
