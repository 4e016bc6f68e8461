"""What `hide` lists leaves the page, unless it is a login."""

from tests.capture.pages import RED, Site

PAGE = '<div style="height:300px;background:red"><button onclick="this.after(`Paid`)">Pay</button></div>'
VEIL = "position:fixed;inset:0;background:#0008"
OVER = "position:fixed;top:90px"


def hiding(*selectors):
    return [{"selector": selector, "ruling": "It is not ours."} for selector in selectors]


def test_it_takes_out_what_is_in_the_flow_in_the_way_restless_or_late(shoot, site):
    clutter = """<p class="ad">Sale</p><dialog>Cookies?</dialog><script>
      document.querySelector("dialog").showModal();
      setInterval(() => (document.querySelector(".ad").textContent = Math.random()), 30);
      addEventListener("click", () => document.body.insertAdjacentHTML("afterbegin", "<p class=ad>Thanks</p>"));
    </script>"""
    steps = [{"action": "click", "selector": "text=Pay"}]
    shot = shoot(site.page(clutter + PAGE), hide=hiding(".ad", "dialog", ".gone"), steps=steps, timeout=5)
    assert (shot.texts, shot.page.size, shot.pixel(390, 0)) == (["Pay", "Paid"], (400, 300), RED)
    assert [(one.taken, one.logins) for one in shot.hidden] == [(2, 0), (1, 0), (0, 0)]
    assert "Thanks" not in shot.everything


def test_a_login_stays_with_its_veil_also_when_a_step_brings_it(shoot, site):
    form = f'<form style="{OVER}"><h2>Members</h2><input type="password"><button>Sign in</button></form>'
    login, hide = f'<div class="veil" style="{VEIL}"></div>{form}', hiding("#box", "h2", ".veil", ".ad")
    assert shoot.blocker(site.page(PAGE + login), hide=hide, texts=["Pay"]).type == "login_required"
    later = f"<p class=ad>Sale</p><div id=box></div><script>onclick = () => (box.innerHTML = `{login}`)</script>"
    shot = shoot(site.page(PAGE + later), hide=hide, steps=[{"action": "click", "selector": "text=Pay"}])
    assert [(one.taken, one.logins) for one in shot.hidden] == [(0, 1), (0, 1), (0, 1), (1, 0)]
    assert "Members" in shot.texts and shot.pixel(390, 9) != RED


def test_a_login_in_a_foreign_frame_or_with_no_fields_stays_too(shoot, site):
    with Site() as other:
        frame = f'<iframe style="{OVER}" src="{other.page("<input type=password>")}"></iframe>'
        offer = f'<div role="dialog" style="{OVER}"><button>Sign in with SSO</button></div>'
        url = site.page(f'{PAGE}<div class="veil" style="{VEIL}"></div>{frame}{offer}')
        shot = shoot(url, hide=hiding("iframe", "[role=dialog]", ".veil"))
    assert [(one.taken, one.logins) for one in shot.hidden] == [(0, 1)] * 3
