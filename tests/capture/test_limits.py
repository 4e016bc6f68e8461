"""A page past a limit of size is refused by that limit, before the browser lays it out."""

NEST = """<script>let inner = document.body;
    for (let n = 0; n < 5000; n++) inner = inner.appendChild(document.createElement("div"));
    inner.append("x")</script>"""


def test_a_page_past_a_limit_is_refused_by_name(site, shoot):
    for html, limit in ((f"<body>{NEST}", "limit of 200"), ("<p>x</p>" * 60_000, "limit of 50,000")):
        blocker = shoot.blocker(site.page(html))
        assert (blocker.type, limit in blocker.message) == ("page_too_large", True)


def test_what_is_not_displayed_does_not_count(site, shoot):
    sheet = site.add("/late.css", ".store {display: none}", delay=0.2, kind="text/css")
    html = f'<link rel="stylesheet" href="{sheet}"><p id="shown">x</p><div class="store">{"<div>" * 300}'
    assert shoot(site.page(html)).box("shown").h == 20
