<?xml version="1.0" encoding="utf-8"?>
{% set base = about.address(folder) or "./" %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<id>{{ about.address(folder) or "urn:tianping:" ~ language ~ ":" ~ history.published[-1].name }}</id>
<title>{{ title | one_line }}{{ t.aside.format(t.simulated_short) if about.simulated }}</title>
<author><name>{{ title | one_line }}</name></author>
{# An entry is as new as its board, so that readers notice a corrected edition. Its summary dates the answers. #}
<updated>{{ editions[history.published[0].name].ranked }}</updated>
<link href="{{ base }}"/>
<link rel="self" href="{{ base }}feed.xml"/>
{% for board in history.published[:50] %}
<entry>
<id>urn:tianping:{{ language }}:board:{{ board.name }}</id>
<title>{{ editions[board.name].report_title(language) | one_line }}{{ t.aside.format(t.simulated_short) if about.simulated and not board.simulated }}</title>
<updated>{{ editions[board.name].ranked }}</updated>
<link href="{{ base }}reports/{{ board.name }}/"/>
<summary>{{ t.feed_entry.format(count=board.ranked, time=board.time | moment) }}</summary>
</entry>
{% endfor %}
</feed>
