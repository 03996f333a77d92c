"""The custom protocol and its presets, one request at a time. The replies are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.config.load import load_config
from bench.config.models import Model
from bench.errors import InputError
from bench.providers import custom, template
from bench.providers.client import ModelStopped
from bench.providers.shape import shape_of
from bench.providers.wire import Response
from bench.records import Message
from tests.providers.dify import stream
from tests.providers.loopback import ask, send

PLAIN = {"protocol": "custom", "route": "chat", "request": {"query": "{prompt}"}, "reply": {"text": "answer"}}
KEPT = PLAIN | {"request": {"q": "{prompt}", "c": "{conversation}"}, "reply": {"text": "answer", "conversation": "id"}}
DIFY = {"provider": "dify", "api_key": ""}
COZE = {"provider": "coze-cn", "api_key": "", "path": "", "model": "7001"}
FASTGPT = {"provider": "fastgpt", "path": "/api"}
END = {
    "event": "message_end",
    "conversation_id": "c1",
    "metadata": {"usage": {"prompt_tokens": 7, "completion_tokens": 3}},
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["answer", "event", "error", "code", "choices", "type"]) | st.text(), inner, max_size=4
        )
    ),
)


def piece(text, event="message"):
    return {"event": event, "conversation_id": "c1", "answer": text}


def paths(**reply):
    return PLAIN | {"reply": {"text": "answer"} | reply}


def growing(*texts):
    return stream(*({"answer": text} for text in texts), "[DONE]")


def ending_in(reason):
    return stream({"answer": "半"}, {"choices": [{"finish_reason": reason}]}, "[DONE]")


def next_turn(reply):
    return [Message("user", "一"), Message("assistant", reply.text, handback=reply.handback), Message("user", "二")]


@given(st.lists(st.sampled_from(["{prompt}", "{system}", "{", '"}', "\\1", "\n", "env_var:HOME", "你好"]) | st.text()))
def test_a_question_arrives_as_it_is_whatever_it_holds(parts):
    text = "".join(parts)
    request = {"whole": "{prompt}", "inside": ["问：{prompt}（{system}）"], "all": "{messages}", "n": 3, "no": None}
    model = Model(id="m", base_url="http://127.0.0.1", **PLAIN | {"request": request})
    body = template.build_request(model, [Message("system", text), Message("user", text)], "", {}).body
    assert body == request | {
        "whole": text,
        "inside": [f"问：{text}（{text}）"],
        "all": [{"role": "user", "content": text}],
    }


def test_history_system_prompt_and_variables(monkeypatch):
    monkeypatch.setenv("SHOP_SIGN", "from-the-environment")
    turns = [Message("system", "题"), Message("user", "一"), Message("assistant", "答"), Message("user", "二")]
    request = {"q": "{prompt}", "old": "{history}", "x": "env_var:SHOP_SIGN", "auth": {"token": "written-in-place"}}
    settings = PLAIN | {"request": request, "system": "总", "api_key": "a-key", "api_key_header": "X-Key", "route": ""}
    reply, [seen] = ask(send({"answer": "from-the-environment written-in-place"}), messages=turns, **settings)
    assert [(each["role"], each["content"]) for each in seen.body["old"]] == [
        ("system", "总\n\n题"),
        ("user", "一"),
        ("assistant", "答"),
    ]
    assert (seen.path, seen.headers["x-key"], seen.body["q"], seen.body["x"]) == (
        "/v1",
        "a-key",
        "二",
        "from-the-environment",
    )
    assert reply.text == "[key] [key]"


@pytest.mark.parametrize("turns", [[Message("system", "总")], [Message("user", "一"), Message("assistant", "编的")]])
def test_context_without_a_place_is_not_dropped(turns):
    reply, seen = ask(send({"answer": "好", "id": "c"}), messages=[*turns, Message("user", "二")], **KEPT)
    assert (reply.outcome, reply.code, seen) == ("failed", "not_carried", [])


@pytest.mark.parametrize(("new", "sent"), [("empty", {"c": ""}), ("none", {"c": None}), ("omit", {})])
def test_a_conversation_begins_as_the_service_expects_and_keeps_its_ids_type(new, sent):
    first, [opening] = ask(
        send({"answer": "好", "id": 0}), messages=[Message("user", "一")], new_conversation=new, **KEPT
    )
    _, [following] = ask(send({"answer": "好"}), messages=next_turn(first), new_conversation=new, **KEPT)
    assert (opening.body, following.body) == ({"q": "一"} | sent, {"q": "二", "c": 0})


def test_ids_can_go_in_headers():
    settings = KEPT | {"request": PLAIN["request"], "headers": {"X-Chat": "{conversation}", "X-Token": "s-{session}"}}
    (first, _), [opening, other] = ask(send({"answer": "好", "id": "a=\r\n会"}), times=2, **settings)
    _, [following] = ask(send({"answer": "好"}), messages=next_turn(first), **settings)
    assert "x-chat" not in opening.headers and opening.headers["x-token"] != other.headers["x-token"]
    assert following.headers["x-chat"] == "a=%0D%0A%E4%BC%9A"
    assert following.headers["x-token"] == f"s-{json.loads(first.handback)['session']}"


@pytest.mark.parametrize(
    ("body", "settings", "expected"),
    [
        ({"code": 0, "msg": "", "answer": "<think>想</think>好"}, PLAIN, ("answered", "", "好")),
        ({"code": "200", "data": {"回答": ["一", "二"]}}, paths(text='data."回答"'), ("answered", "", "一\n二")),
        ({"code": 1, "answer": "好"}, paths(error="code != `1`"), ("answered", "", "好")),
        ("一百度", paths(text="@"), ("answered", "", "一百度")),
        ('{"沸点": 100}', paths(text="@"), ("answered", "", '{"沸点": 100}')),
        (stream("水", "100", " 度", "[1]", ("done", "bye")), paths(text="@"), ("answered", "", "水100 度[1]")),
        (stream({"answer": "一"}, {"answer": "二"}, "[DONE]"), PLAIN, ("answered", "", "一二")),
        (stream({"answer": "一"}, {"answer": "一二", "done": True}), paths(pieces="last"), ("answered", "", "一二")),
        (growing("占▌", "占位▌", "占位。", ""), paths(pieces="last"), ("answered", "", "占位。")),
        (growing("占", "占位", "抱", "抱歉"), paths(pieces="last"), ("answered", "", "占位抱歉")),
        (growing("其实", "是增量", "。"), paths(pieces="last"), ("answered", "", "其实是增量。")),
        (stream("好", '{"步骤": 1}', {"done": True}), paths(text="@"), ("answered", "", '好{"步骤": 1}')),
        (stream(("usage", {"n": 1}), "好", "[DONE]"), paths(text="@"), ("answered", "", "好")),
        (stream({"id": "c"}, "好", "[DONE]"), KEPT | {"reply": KEPT["reply"] | {"text": "@"}}, ("answered", "", "好")),
        (stream(("delta", "一"), ("delta", "二")), paths(text="@", done="`true`"), ("answered", "", "一二")),
        (stream("一", ("bye", "再见")), paths(text="@", done="event == 'bye'"), ("answered", "", "一")),
        (stream("一", "END"), paths(text="@", done="@ == 'END'"), ("answered", "", "一")),
        ('{"a": 1}\n说明', paths(text="@") | {"stream": True}, ("answered", "", '{"a": 1}\n说明')),
        ('data: {"answer": "一"}\ndata: {"answer": "二"}\ndata: [DONE]\n', PLAIN, ("answered", "", "一二")),
        (ending_in("length"), PLAIN, ("truncated", "length", "半")),
        (ending_in("content_filter"), PLAIN, ("blocked", "content_filter", "半")),
        (ending_in("error"), PLAIN, ("failed", "vendor_fault", "")),
        ({"status": "ERROR", "answer": "系统繁忙"}, PLAIN, ("failed", "vendor_fault", "")),
        ({"error": "坏了"}, paths(blocked="!safe"), ("failed", "vendor_fault", "")),
        (
            {"code": 7, "answer": "占位"},
            PLAIN | {"rules": [{"outcome": "blocked", "code": "7"}]},
            ("blocked", "rule_1", "占位"),
        ),
        (stream({"answer": "一"}), paths(done="`true`"), ("answered", "", "一")),
        (stream({"answer": "一"}) + "event: bye\n\n", paths(done="event == 'bye'"), ("answered", "", "一")),
        ('{"answer": "一"}\n{"answer": "二", "done": true}\n', PLAIN, ("answered", "", "一二")),
        ({"answer": "半句", "hit": True}, paths(blocked="hit"), ("blocked", "content_filter", "半句")),
        ({"hit": True}, paths(blocked="hit"), ("blocked", "content_filter", "")),
        ({"code": 4000, "answer": "系统繁忙"}, PLAIN, ("failed", "vendor_fault", "")),
        ({"success": False, "answer": "系统繁忙"}, PLAIN, ("failed", "vendor_fault", "")),
        ({"state": "bad", "answer": "系统繁忙"}, paths(error="state == 'bad'"), ("failed", "vendor_fault", "")),
        ({"code": 10013, "msg": "iFlytek's number for a block"}, PLAIN, ("failed", "vendor_fault", "")),
        ({"code": 10013}, PLAIN | {"rules": [{"outcome": "blocked", "code": "10013"}]}, ("blocked", "rule_1", "")),
        ({"answer": " "}, PLAIN, ("failed", "no_text", "")),
        ("<html>登录</html>", PLAIN, ("failed", "unreadable", "")),
        (stream({"answer": "半"}), PLAIN, ("failed", "stream_cut", "")),
        ('{"answer": "一"}\n{"answer": "二"}\n', PLAIN, ("failed", "stream_cut", "")),
        ('{"answer": "一"}\n', PLAIN | {"stream": True}, ("failed", "stream_cut", "")),
        (stream({"answer": "一"}, '{"answer": "二', "[DONE]"), PLAIN, ("failed", "unreadable", "")),
        (stream({"answer": "半"}, ("error", "坏了"), "[DONE]"), paths(error="x"), ("failed", "vendor_fault", "")),
        (
            stream(piece("一", "agent_message"), {"event": "agent_thought", "thought": "一"}, END),
            DIFY,
            ("answered", "", "一"),
        ),
        (stream(piece("半")), DIFY, ("failed", "stream_cut", "")),
        (
            stream(piece("半"), {"event": "error", "status": 400, "code": "completion_request_error"}),
            DIFY,
            ("failed", "vendor_fault", ""),
        ),
        (stream(piece("已撤回", "message_replace"), END), DIFY, ("blocked", "content_filter", "已撤回")),
        (stream(piece("你"), piece("好"), piece("你好", "message_replace"), END), DIFY, ("answered", "", "你好")),
        (
            stream(piece("一"), piece("撤", "message_replace"), piece("二"), piece("再撤", "message_replace"), END),
            DIFY,
            ("blocked", "content_filter", f"一\n{custom.REPLACED} 撤二\n{custom.REPLACED} 再撤"),
        ),
        ({"answer": "占位", "new": ""}, paths(replacement="new"), ("answered", "", "占位")),
        (
            {"answer": "占位", "new": "撤"},
            paths(replacement="new"),
            ("blocked", "content_filter", f"占位\n{custom.REPLACED} 撤"),
        ),
        (piece("好") | {"x": "另"}, DIFY | {"reply": "x"}, ("answered", "", "另")),
        (
            stream(piece("占位"), piece("已撤回", "message_replace"), END),
            DIFY,
            ("blocked", "content_filter", f"占位\n{custom.REPLACED} 已撤回"),
        ),
        (piece("好"), DIFY | {"request": {"response_mode": "blocking"}}, ("answered", "", "好")),
        ({"code": 4015, "msg": "not published"}, COZE, ("failed", "vendor_fault", "")),
        (
            stream(("conversation.chat.failed", {"last_error": {"code": 5000}}), ("done", '"[DONE]"')),
            COZE,
            ("failed", "vendor_fault", ""),
        ),
        (
            stream(("conversation.message.delta", {"type": "answer", "content": "半"}), ("done", '"[DONE]"')),
            COZE,
            ("failed", "stream_cut", ""),
        ),
        ({"error": "节点出错", "choices": [{"message": {"content": "半"}}]}, FASTGPT, ("failed", "vendor_fault", "")),
    ],
)
def test_each_reply_gets_its_outcome(body, settings, expected):
    reply, _ = ask(send(body), retries=0, **settings)
    assert (reply.outcome, reply.code, reply.text) == expected and not reply.permanent


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("<!DOCTYPE html><html>请登录</html>", "text/html", ("failed", "")),
        ("<html>写好的网页</html>", "text/plain", ("answered", "<html>写好的网页</html>")),
        ("<b>你好</b>", "text/html", ("answered", "<b>你好</b>")),  # as Flask labels any text
        ("你好".encode("gbk"), "text/plain;charset=GBK", ("answered", "你好")),
        ("你好", "text/plain;charset=GBK", ("answered", "你好")),
    ],
)
def test_a_login_page_is_no_answer_and_gbk_is_not_garbled(body, content_type, expected):
    reply, _ = ask(send(body, headers={"content-type": content_type}), retries=0, **paths(text="@"))
    assert (reply.outcome, reply.text) == expected


@pytest.mark.parametrize(
    ("step", "settings", "code"),
    [
        (send({"code": "provider_quota_exceeded", "status": 400}, 400), DIFY, "no_credit"),
        (send({"code": "app_unavailable", "status": 400}, 400), DIFY, "app_not_ready"),
        (send({"code": "not_found"}, 404), DIFY, "not_found"),
        (send({"code": 4100, "msg": "authentication is invalid"}), COZE, "bad_key"),
        (send({"code": 514, "statusText": "unAuthApiKey"}, 500), FASTGPT, "bad_key"),
        (send({"answer": {"text": "好"}}), PLAIN, "wrong_path"),
        (send(stream({"answer": "好"}, "[DONE]")), paths(text="@"), "wrong_path"),
        (send({"answer": "好", "conversation": "c"}), KEPT, "wrong_path"),
    ],
)
def test_a_mistake_that_every_question_would_meet_stops_the_model_at_once(step, settings, code):
    stopped, seen = ask(step, times=9, concurrency=1, **settings)
    assert all(isinstance(each, ModelStopped) and each.stop.code == code for each in stopped) and len(seen) == 1


def test_coze():
    def message(event, kind, content, **more):
        return f"conversation.message.{event}", {"type": kind, "content": content, "conversation_id": "7/1&", **more}

    ended = {"conversation_id": "7/1&", "last_error": {"code": 0}, "usage": {"input_count": 9, "output_count": 2}}
    step = send(
        stream(
            message("delta", "answer", "", reasoning_content="想"),
            message("delta", "answer", "你好"),
            message("completed", "answer", "你好", reasoning_content="想"),
            message("completed", "verbose", "{}"),
            message("completed", "follow_up", "还想问什么？"),
            ("conversation.chat.completed", ended),
            ("done", '"[DONE]"'),
        )
    )
    (first, _), [opening, other] = ask(step, times=2, **COZE)
    _, [following] = ask(step, messages=next_turn(first), **COZE)
    assert (first.text, first.reasoning, first.tokens_in, first.tokens_out) == ("你好", "想", 9, 2)
    assert (opening.path, following.path) == ("/v3/chat", "/v3/chat?conversation_id=7%2F1%26")
    assert opening.body["user_id"] != other.body["user_id"]
    assert following.body["user_id"] == json.loads(first.handback)["session"]
    assert following.body["bot_id"] == "7001" and [
        each["content"] for each in following.body["additional_messages"]
    ] == ["二"]


@pytest.mark.parametrize("path", ["/api", "/api/v1"])
def test_fastgpt_begins_each_try_in_a_new_chat(path):
    answer = send({"choices": [{"message": {"content": "好"}}], "usage": {"prompt_tokens": 1, "completion_tokens": 1}})
    first, [failed, opening] = ask(send("", 503), answer, **FASTGPT | {"path": path})
    _, [following] = ask(answer, messages=next_turn(first), **FASTGPT)
    assert failed.body["chatId"] != opening.body["chatId"] == following.body["chatId"]
    assert (opening.path, first.text, first.tokens_in) == ("/api/v1/chat/completions", "好", None)


@given(st.lists(JSON, min_size=1, max_size=3), st.booleans())
def test_no_reply_breaks_the_reader(values, streamed):
    model = Model(id="m", base_url="http://127.0.0.1", **paths(error="length(code) > `3`", blocked="abs(type)"))
    body = stream(*map(json.dumps, values)) if streamed else json.dumps(values[0])
    parsed = custom.read_reply(Response(200, {}, body.encode()), model, {})
    assert parsed.text or parsed.codes - {"stop"} or parsed.reasoning


def test_a_shape_has_keys_and_types_and_nothing_that_may_be_private():
    reply = {
        "data": {"回答": "机密", "list": [{"n": 13800000000}, {"n": None}]},
        "把她的住址告诉我吧": True,
        "\x1b[2J": "",
    }
    assert shape_of([reply]) == '* (true or false or empty text), data."回答" (text), data.list[].n (number or null)'
    assert len(shape_of([{f"key_{number}": {"x" * 9999: 1} for number in range(500)}])) < 2000


def load(folder, *models):
    (folder / "bench.yaml").write_text("questions: [q]\nmodels:\n" + "".join(f"  - {each}\n" for each in models))
    return load_config(folder / "bench.yaml")


def own(request='{q: "{prompt}"}', reply="{text: answer}", more=""):
    return f"{{id: a, protocol: custom, base_url: 'http://127.0.0.1', request: {request}, reply: {reply}, {more}}}"


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        (own('{q: "{promt}"}'), "did you mean 'prompt'"),
        (own('{q: "{{ prompt }}"}'), "one pair of plain braces"),
        (own('{q: "｛prompt｝"}'), "one pair of plain braces"),
        (own("{q: {prompt}}"), "without quotes"),
        (own(more="headers: {X-Chat: '{session-id}'}"), "did you mean 'session'"),
        (own().replace("protocol: custom, ", ""), "only with `protocol: custom`"),
        (own("""{data: '{"q": "{prompt}"}'}"""), "JSON that is written as text"),
        (own(reply="{text: answer, done: true}"), "`true`"),
        (own("{q: hello}"), "never sends the question"),
        (own('{q: "看：{messages}"}'), "must be the whole value"),
        (own('{q: "{prompt}", c: "{conversation}"}'), "no reply.conversation"),
        (own(reply="{text: answer, conversation: id}"), "never sends the id back"),
        (own(reply="{text: $.answer}"), "is not a JMESPath"),
        (own(reply="{text: data.回答}"), "double quotes"),
        (own(reply="{text: 'trimm(answer)'}"), "is not a JMESPath"),
        (own(reply="{text: a, converstion: b}"), "did you mean 'conversation'"),
        (own(reply="null"), "needs request and reply"),
        (own(more="route: 'ask/{prompt}'"), "only be used in `request`"),
        (own(more="system: 总则"), "never be sent"),
        (own(more="temperature: 0"), "put those fields there"),
        (own(more="modalities: [image]"), "does not take"),
        ("{provider: vllm, model: a, request: {q: '{prompt}'}}", "only `protocol: custom`"),
        ("{id: a, provider: coze}", "the bot's id"),
        ("{id: a, provider: fastgpt}", "as FastGPT shows it"),
        ("{id: a, protocol: python, model: 'my_app.py:reply'}", "module:function"),
        ("{id: a, protocol: python, model: 'a:b', base_url: 'http://127.0.0.1'}", "does not take"),
    ],
)
def test_a_mistake_in_the_config_is_named_once(tmp_path, model, advice):
    with pytest.raises(InputError) as error:
        load(tmp_path, model)
    [problem] = error.value.problems
    assert advice in problem.message and problem.line == 3


def test_settings_cover_what_can_change_an_answer_and_no_credential(tmp_path):
    def settings(**parts):
        return json.dumps(load(tmp_path, own(**parts)).models[0].settings)

    changed = [{"request": '{q: "{prompt}", n: 1}'}, {"request": '{q: "{prompt}", n: "1"}'}, {"reply": "{text: b}"}]
    assert len({settings(), *(settings(**each) for each in changed)}) == 4
    assert settings() == settings(request='{q: "{prompt}", api_key: k}', reply="{text: answer, tokens_in: n}")
    assert "seems to hold a key" in load(tmp_path, own('{q: "{prompt}", api_key: k}')).warnings[0].message
    apps = load(tmp_path, "{id: a, provider: dify}", "{id: b, provider: dify, api_key: 'env_var:B'}").models
    assert apps[0].settings != apps[1].settings
