<?xml version="1.0" encoding="UTF-8"?>
{#- One menu, in Moodle's cloze syntax: {WEIGHT:MULTICHOICE:=right~wrong#feedback~...}.
    Moodle shows a menu's feedback whatever the other menus hold, so that of a step says which
    steps come before it. #}
{%- macro menu(weight, reasons, before) -%}
{{ "{" }}{{ weight }}:MULTICHOICE:
{%- for choice, reason in reasons.items() -%}
{{ "" if loop.first else "~" }}{{ "" if reason else "=" }}{{ choice or "none: the search has ended" }}
{%- if reason %}#{{ (before ~ reason) | trim | replace("#", "\\#") | replace("}", "\\}") | e | replace("~", "&#126;" | safe) }}{% endif %}
{%- endfor -%}
{{ "}" }}
{%- endmacro %}
<quiz>
{%- for title, questions in categories.items() %}
<question type="category"><category><text>$course$/top/A* search/{{ name }}/{{ title }}</text></category></question>
{%- for q in questions %}
{%- set all_menus, weights = menus(q), percentages(q) %}
<question type="cloze">
  <name><text>{{ title }} {{ loop.index }}</text></name>
  <questiontext format="html">
    <text><![CDATA[<p>{{ q.task }}</p>
<p><img src="@@PLUGINFILE@@/map.png" alt="{{ q.map_in_words }}" width="432" height="312" class="img-fluid"></p>
<p>Roads go both ways and are not drawn to scale.
{%- if q.form == "order" %} Fill in every menu. For any step after the last, choose “none”.
{%- elif q.form == "set" %} Choose “yes” for each one that is in your answer, and “no” for all the others.
{%- endif %}</p>
{%- for label in q.blanks %}
{%- set weight = weights[loop.index0] %}
{%- set before = "The right trace begins " ~ q.written(q.answer[:loop.index0]) ~ ". " if q.form == "order" else "" %}
<p>{{ label }}: {{ menu(weight, all_menus[loop.index0], before) if weight else q.answer[loop.index0] }}</p>
{%- endfor %}]]></text>
    <file name="map.png" path="/" encoding="base64">{{ picture(q) }}</file>
  </questiontext>
  <generalfeedback format="html"><text><![CDATA[<table class="table table-sm">
<tr>{% for header in q.working.headers %}<th scope="col">{{ header }}</th>{% endfor %}</tr>
{%- for row in q.working.rows %}
<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>
{%- endfor %}
</table>
<p>{{ q.working.result }}</p>]]></text></generalfeedback>
</question>
{%- endfor %}
{%- endfor %}
</quiz>
