an item's files: [decisions.yml, figma-expected.png, figma-nodes.json, figma-source.json, iteration-N/a11y-snapshot.yml,
  iteration-N/actual.png, iteration-N/annotated.png, iteration-N/computed-styles.json, iteration-N/fix.json, iteration-N/fixer.log,
  iteration-N/report.html, iteration-N/report.json, iteration-N/report.md]
commands: [approve, capture, check, decide, doctor, figma, fix, gate, implement, init, login, mcp, repin, review,
  rule, schema, status, summary, verify, watch]
computed-styles.json: [cascade=object, elements=array, fonts=array, format=number, notes=array, origin=array, root=number,
  scroll_width=number, size=array, stamp=object, styles=array, texts=array, title=string, url=string, viewport=array]
computed-styles.json.cascade: [longhands=object, rules=array, sheets=array]
computed-styles.json.cascade.rules[]: [declarations=array, matches=array, sheet=number, within=array]
computed-styles.json.cascade.rules[].matches[]: [elements=array, selector=string]
computed-styles.json.cascade.sheets[]: [digest=string, kind=string, on_disk=boolean, path=string]
computed-styles.json.elements[]: [attrs=object, box=array, parent=number, style=number, tag=string]
computed-styles.json.fonts[]: [declared=string, family=string, postscript=string, web=boolean, weight]
computed-styles.json.stamp: [a11y_sha256=string, inputs=string, page_url=string, png_sha256=string, selector=boolean]
computed-styles.json.texts[]: [element=number, flow=number, font=number, lines=array, style=number, text=string]
decisions.yml: [decisions=array, format=number]
decisions.yml.decisions[]: [date=string, differences=array, fails=number, intended=boolean, kind=string, more=number,
  node=string, plan=string, selector=string, sha256=string, state=string, url=string, words=string]
decisions.yml.decisions[].differences[]: [actual=string, expected=string, id=string, property=string]
doit figma capture review verify item=ruled,im* refresh=1: [PASS image, PASS ruled, exit 0]
doit gate item=accepted: [FAIL accepted, exit 0]
? doit implement task=Mend design_refs=designs/teas.json target_route=/site/open.html max_iters=1 match_threshold=100
  apply=0 plan=plans/teas.md project_dir=.
: [exit 1]
doit list: [capture, 'capture:open', figma, 'figma:open', fix, 'fix:open', gate, 'gate:open', implement, review,
  'review:open', summary, verify, 'verify:open']
doit verify item=accepted: [FAIL accepted, exit 1]
doit verify item=accepted,image shard=1/2: [FAIL accepted, exit 1]
doit verify item=accepted,image shard=2/2: [PASS image, exit 0]
doit verify item=no-such-item: [exit 3]
doit verify item=ruled fresh=1: [VERIFICATION NOT RUN ruled, exit 2]
figma-nodes.json: [components=object, detail=string, document=object, format=number, styles=object, tokens=object,
  variables=object]
figma-source.json: [file_key, fingerprint=string, format=number, height=number, image_sha256=string, lossy=boolean,
  name=string, node=string, nodes_sha256=string, notes=array, origin=array, reference=string, scale=number, version=string,
  via=string, width=number]
fix.json: [blocker, diff=string, files=array, finished=boolean, fixer=string, format=number, instructions=array,
  left=object, tried=array, undone=array]
fix.json.tried[]: [actual=string, expected=string, id=string, property=string]
flags of uiv: [--help, --version, -h]
flags of uiv approve: [--help, --json, -h]
flags of uiv capture: [--fresh, --help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv check: [--color-scheme=, --device=, --direction=, --help, --json, --locale=, --node=, --refresh, --scale=,
  --selector=, --storage-state=, --timeout=, --wait-for=, -h]
flags of uiv decide: [--help, --intended, --json, -h]
flags of uiv doctor: [--help, --json, -h]
flags of uiv figma: [--help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv fix: [--fresh, --help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv gate: [--fresh, --help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv implement: [--apply, --design-ref=, --help, --json, --match-threshold=, --max-iters=, --no-apply, --plan=,
  --project-dir=, --route=, -h]
flags of uiv init: [--color-scheme=, --design=, --device=, --direction=, --figma=, --help, --item=, --json, --locale=,
  --login=, --name=, --node=, --plan=, --scale=, --scope, --selector=, --sources=, --storage-state=, --timeout=,
  --url=, --wait-for=, -h]
flags of uiv login: [--help, --json, -h]
flags of uiv mcp: [--help, -h]
flags of uiv repin: [--help, --json, -h]
flags of uiv review: [--help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv rule: [--help, --json, --node=, --selector=, -h]
flags of uiv schema: [--help, -h]
flags of uiv status: [--help, --json, -h]
flags of uiv summary: [--help, --json, -h]
flags of uiv verify: [--fresh, --help, --json, --processes=, --refresh, --shard=, -h, -n=]
flags of uiv watch: [--help, --json, -h]
recipe: [auth=array, auth=null, auth=object, 'auth[]=object', budget defaults to 5, budget=integer, budget=null,
  budget=string, clock=boolean, clock=null, clock=number, clock=string, color_scheme=dark, color_scheme=light, color_scheme=null,
  color_scheme=string, components=null, components=object, design=null, design=object, design=string, device=boolean,
  device=null, device=number, device=string, direction=ltr, direction=null, direction=rtl, direction=string, figma=boolean,
  figma=null, figma=number, figma=string, figma_via=mcp, figma_via=null, figma_via=rest, figma_via=string, fixer
    defaults to "css", fixer=agy, fixer=aider, fixer=array, fixer=claude, fixer=codex, fixer=css, fixer=gemini,
  fixer=null, fixer=object, fixer=string, 'fixer[]=boolean', 'fixer[]=number', 'fixer[]=string', label=boolean,
  label=null, label=number, label=string, local_storage=null, local_storage=object, locale=boolean, locale=null,
  locale=number, locale=string, plan=boolean, plan=null, plan=number, plan=string, requires nothing, requires_text=array,
  requires_text=boolean, requires_text=null, requires_text=number, requires_text=string, 'requires_text[]=boolean',
  'requires_text[]=number', 'requires_text[]=string', reviewer=array, reviewer=null, reviewer=object, reviewer=string,
  'reviewer[]=boolean', 'reviewer[]=number', 'reviewer[]=string', routes=array, routes=null, routes=object, 'routes[]=object',
  rulings=array, rulings=null, rulings=object, 'rulings[]=object', selector=boolean, selector=null, selector=number,
  selector=string, sources=array, sources=boolean, sources=null, sources=number, sources=string, 'sources[]=boolean',
  'sources[]=number', 'sources[]=string', steps=array, steps=null, steps=object, 'steps[]=object', task=boolean,
  task=null, task=number, task=string, timeout defaults to 30, timeout=null, timeout=number, timeout=string, tolerances=null,
  tolerances=object, url=boolean, url=number, url=string, viewport_height=integer, viewport_height=null, viewport_height=string,
  viewport_width=integer, viewport_width=null, viewport_width=string]
recipe.auth: [account=null, account=object, action, attr=boolean, attr=number, attr=string, basic=null, basic=object,
  click=boolean, click=number, click=object, click=string, fill=boolean, fill=number, fill=object, fill=string,
  focus=boolean, focus=number, focus=object, focus=string, hover=boolean, hover=number, hover=object, hover=string,
  origins=array, origins=boolean, origins=null, origins=number, origins=string, 'origins[]=boolean', 'origins[]=number',
  'origins[]=string', press=boolean, press=number, press=object, press=string, requires action attr selector value,
  requires action selector, requires action selector value, requires action value, requires attr set_attribute value,
  requires click, requires fill, requires fill value, requires focus, requires hover, requires nothing, requires
    press, requires set_attribute, requires wait_for, selector=boolean, selector=number, selector=string, set_attribute=boolean,
  set_attribute=number, set_attribute=object, set_attribute=string, steps=array, steps=null, steps=object, 'steps[]=object',
  storage_state=boolean, storage_state=null, storage_state=number, storage_state=string, url=boolean, url=null,
  url=number, url=string, value=boolean, value=number, value=string, wait_for=boolean, wait_for=number, wait_for=object,
  wait_for=string]
recipe.auth.account: [password=boolean, password=number, password=string, requires password username, username=boolean,
  username=number, username=string]
recipe.auth.basic: [password=boolean, password=number, password=string, requires password username, username=boolean,
  username=number, username=string]
recipe.auth.click: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.fill: [attr=boolean, attr=number, attr=string, requires selector value, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.focus: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.hover: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.press: [attr=boolean, attr=number, attr=string, requires value, selector=boolean, selector=number, selector=string,
  value=boolean, value=number, value=string]
recipe.auth.set_attribute: [attr=boolean, attr=number, attr=string, requires attr selector value, selector=boolean,
  selector=number, selector=string, value=boolean, value=number, value=string]
recipe.auth.steps: [action, attr=boolean, attr=number, attr=string, click=boolean, click=number, click=object, click=string,
  fill=boolean, fill=number, fill=object, fill=string, focus=boolean, focus=number, focus=object, focus=string,
  hover=boolean, hover=number, hover=object, hover=string, press=boolean, press=number, press=object, press=string,
  requires action attr selector value, requires action selector, requires action selector value, requires action
    value, requires attr set_attribute value, requires click, requires fill, requires fill value, requires focus,
  requires hover, requires press, requires set_attribute, requires wait_for, selector=boolean, selector=number,
  selector=string, set_attribute=boolean, set_attribute=number, set_attribute=object, set_attribute=string, value=boolean,
  value=number, value=string, wait_for=boolean, wait_for=number, wait_for=object, wait_for=string]
recipe.auth.steps.click: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.fill: [attr=boolean, attr=number, attr=string, requires selector value, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.focus: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.hover: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.press: [attr=boolean, attr=number, attr=string, requires value, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.set_attribute: [attr=boolean, attr=number, attr=string, requires attr selector value, selector=boolean,
  selector=number, selector=string, value=boolean, value=number, value=string]
recipe.auth.steps.wait_for: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.auth.wait_for: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.design: [image=boolean, image=number, image=string, node=boolean, node=null, node=number, node=string, nodes=boolean,
  nodes=null, nodes=number, nodes=string, requires image, scale=null, scale=number, scale=string]
recipe.fixer: [command=array, command=string, 'command[]=boolean', 'command[]=number', 'command[]=string', requires
    command, timeout defaults to 900, timeout=null, timeout=number, timeout=string]
recipe.reviewer: [command=array, command=string, 'command[]=boolean', 'command[]=number', 'command[]=string', requires
    command, timeout defaults to 900, timeout=null, timeout=number, timeout=string]
recipe.routes: [body=boolean, body=null, body=number, body=string, content_type=boolean, content_type=null, content_type=number,
  content_type=string, file=boolean, file=null, file=number, file=string, json=null, method=boolean, method=null,
  method=number, method=string, requires url, status defaults to 200, status=integer, status=null, status=string,
  url=boolean, url=number, url=string]
recipe.rulings: [actual=boolean, actual=null, actual=number, actual=string, difference=boolean, difference=null,
  difference=number, difference=string, node=boolean, node=null, node=number, node=string, requires ruling, ruling=boolean,
  ruling=number, ruling=string, selector=boolean, selector=null, selector=number, selector=string]
recipe.steps: [action, attr=boolean, attr=number, attr=string, click=boolean, click=number, click=object, click=string,
  fill=boolean, fill=number, fill=object, fill=string, focus=boolean, focus=number, focus=object, focus=string,
  hover=boolean, hover=number, hover=object, hover=string, press=boolean, press=number, press=object, press=string,
  requires action attr selector value, requires action selector, requires action selector value, requires action
    value, requires attr set_attribute value, requires click, requires fill, requires fill value, requires focus,
  requires hover, requires press, requires set_attribute, requires wait_for, selector=boolean, selector=number,
  selector=string, set_attribute=boolean, set_attribute=number, set_attribute=object, set_attribute=string, value=boolean,
  value=number, value=string, wait_for=boolean, wait_for=number, wait_for=object, wait_for=string]
recipe.steps.click: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.steps.fill: [attr=boolean, attr=number, attr=string, requires selector value, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.steps.focus: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.steps.hover: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.steps.press: [attr=boolean, attr=number, attr=string, requires value, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.steps.set_attribute: [attr=boolean, attr=number, attr=string, requires attr selector value, selector=boolean,
  selector=number, selector=string, value=boolean, value=number, value=string]
recipe.steps.wait_for: [attr=boolean, attr=number, attr=string, requires selector, selector=boolean, selector=number,
  selector=string, value=boolean, value=number, value=string]
recipe.tolerances: [color defaults to 1.0, color=null, color=number, color=string, length defaults to 2.0, length=null,
  length=number, length=string, requires nothing]
report.artifacts[]: [detail=string, name=string, status=string]
report.blocker: [message=string, next=string, step=string, type=string]
report.clarifications[]: [command=string, difference=string, question=string]
report.coverage: [design=number, design_matched=number, page=number, page_matched=number]
report.differences[]: [actual=string, category=string, confidence=string, design_boxes=array, edits=array, expected=string,
  fix=string, id=string, knock_on=number, layer=object, page_boxes=array, property=string, selectors=array, severity=string,
  source=string, token=string]
report.differences[].edits[]: [actual=string, elements=array, expected=string, property=string, selector=string,
  source=string]
report.differences[].layer: [id=string, name=string]
report.excluded[]: [covers=string, matched=boolean, ruling=object]
report.excluded[].ruling: [actual=string, difference=string, node=string, ruling=string, selector=string]
report.history[]: [failing=number, iteration=number, score=number, verdict=string]
report.json: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number, history=array,
  item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object, score=number,
  tally=object, unchecked=array, verdict=string]
report.progress: [fixed=array, new=array, newly_ruled=boolean, remaining=array, since=number]
report.standing: [accepted, budget=number, escalation, fails=number, fixable=array, instructed=boolean, lapsed,
  waiting=array]
report.tally: [fails=number, opening=string, sources=string]
specifications/: [decisions.yml, index.html, junit.xml, ui-verification-summary.md]
ui_implement arguments: [apply defaults to true, apply=boolean, design_refs defaults to null, design_refs=array,
  design_refs=null, 'design_refs[]=string', match_threshold defaults to 90, match_threshold=number, max_iters defaults
    to 4, max_iters=integer, project_dir=string, requires project_dir task, target_route defaults to null, target_route=null,
  target_route=string, task=string]
ui_implement result: [applied=boolean, applied_files=array, 'applied_files[]=string', diff=string, escalations=array,
  'escalations[]=string', files_changed=array, 'files_changed[]=string', iterations=integer, match_gaps=array, 'match_gaps[]=string',
  match_score=integer, match_score=null, shots_after=array, 'shots_after[]=string', shots_before=array, 'shots_before[]=string',
  warnings=array, 'warnings[]=string']
ui_status arguments: [item defaults to null, item=null, item=string, project_dir=string, requires project_dir]
ui_status content: [text]
ui_status result: [closed=boolean, format=number, items=array]
ui_status result.items[]: [budget=number, design_gaps=array, deviations=array, fails=number, iterations=number,
  name=string, refused=boolean, remark=string, report=object, standing=object, state=string]
ui_status result.items[].report: [artifacts=array, blocker, clarifications=array, component=string, confidence=string,
  coverage=object, differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object,
  score=number, tally=object, unchecked=array, verdict=string]
ui_status result.items[].standing: [accepted, budget=number, escalation, fails=number, fixable=array, instructed=boolean,
  lapsed, waiting=array]
ui_verify arguments: [fresh defaults to false, fresh=boolean, item=string, project_dir=string, requires item project_dir]
ui_verify content: [image, text]
ui_verify result: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number, history=array,
  item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object, score=number,
  tally=object, unchecked=array, verdict=string]
uiv approve plans/teas.md: [exit 0, format=number, message=string, next]
uiv capture passed: [artifacts=array, exit 0, format=number, item=string]
uiv check site/fewer.html designs/teas.json: [artifacts=array, blocker, clarifications=array, component=string,
  confidence=string, coverage=object, differences=array, directory=string, excluded=array, exit 1, figma_url=string,
  fingerprint=string, format=number, history=array, item=string, iteration=number, notes=array, opened_url=string,
  page_url=string, progress, score=number, tally, unchecked=array, verdict=string]
uiv decide open: [exit 0, format=number, message=string, next=string]
uiv decide open continue 1: [error=string, exit 3, format=number]
uiv decide open instruct Darker.: [exit 0, format=number, message=string, next=string]
uiv doctor: [exit 2, findings=array, format=number]
uiv doctor.findings[]: [next=string, seen=string, status=string, topic=string]
uiv figma passed --refresh: [artifacts=array, exit 0, format=number, item=string]
uiv fix new: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, exit 0, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object,
  score=number, standing=object, stopped, tally, unchecked=array, verdict=string]
uiv gate: [closed=boolean, exit 1, format=number, items=array]
uiv gate.items[]: [budget=number, design_gaps=array, deviations=array, fails=number, iterations=number, name=string,
  refused=boolean, remark=string, report=object, standing=object, state=string]
uiv gate.items[].deviations[]: [decisions=array, description=string]
uiv gate.items[].deviations[].decisions[]: [date=string, kind=string, words=string]
uiv gate.items[].report: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number, history=array,
  item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object, score=number,
  tally=object, unchecked=array, verdict=string]
uiv gate.items[].standing: [accepted=object, budget=number, escalation, fails=number, fixable=array, instructed=boolean,
  lapsed, waiting=array]
uiv gate.items[].standing.accepted: [date=string, differences=array, fails=number, intended=boolean, kind=string,
  url=string, words=string]
uiv gate.items[].standing.accepted.differences[]: [actual=string, expected=string, id=string, property=string]
uiv implement Mend --design-ref designs/teas.json --route /site/open.html --max-iters 1 --match-threshold 100 --no-apply: [
  applied=boolean, applied_files=array, diff=string, escalations=array, exit 1, files_changed=array, iterations=number,
  match_gaps=array, match_score=number, shots_after=array, shots_before=array, warnings=array]
uiv init --url site/open.html --design designs/teas.json --name new: [exit 0, extended=array, format=number, kept=array,
  next=array, notes=array, root=string, written=array]
uiv repin open: [exit 0, format=number, message=string, next=string]
uiv review ruled: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, exit 0, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress, score=number,
  tally, unchecked=array, verdict=string]
uiv rule excluded --selector .banner Varies.: [exit 0, format=number, message=string, next]
uiv status: [closed=boolean, exit 0, format=number, items=array]
uiv status.items[]: [budget=number, design_gaps=array, deviations=array, fails=number, iterations=number, name=string,
  refused=boolean, remark=string, report=object, standing=object, state=string]
uiv status.items[].deviations[]: [decisions=array, description=string]
uiv status.items[].deviations[].decisions[]: [date=string, kind=string, words=string]
uiv status.items[].report: [artifacts=array, blocker, clarifications=array, component=string, confidence=string,
  coverage=object, differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object,
  score=number, tally=object, unchecked=array, verdict=string]
uiv status.items[].standing: [accepted=object, budget=number, escalation, fails=number, fixable=array, instructed=boolean,
  lapsed, waiting=array]
uiv status.items[].standing.accepted: [date=string, differences=array, fails=number, intended=boolean, kind=string,
  url=string, words=string]
uiv status.items[].standing.accepted.differences[]: [actual=string, expected=string, id=string, property=string]
uiv summary: [closed=boolean, exit 0, format=number, items=array]
uiv summary.items[]: [budget=number, design_gaps=array, deviations=array, fails=number, iterations=number, name=string,
  refused=boolean, remark=string, report=object, standing=object, state=string]
uiv summary.items[].deviations[]: [decisions=array, description=string]
uiv summary.items[].deviations[].decisions[]: [date=string, kind=string, words=string]
uiv summary.items[].report: [artifacts=array, blocker, clarifications=array, component=string, confidence=string,
  coverage=object, differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object,
  score=number, tally=object, unchecked=array, verdict=string]
uiv summary.items[].standing: [accepted=object, budget=number, escalation, fails=number, fixable=array, instructed=boolean,
  lapsed, waiting=array]
uiv summary.items[].standing.accepted: [date=string, differences=array, fails=number, intended=boolean, kind=string,
  url=string, words=string]
uiv summary.items[].standing.accepted.differences[]: [actual=string, expected=string, id=string, property=string]
uiv verify --no-such-flag: [error=string, exit 3, format=number]
uiv verify no-such-item: [error=string, exit 3, format=number]
uiv verify open accepted -n 2: [exit 1]
uiv verify open accepted -n 2[]: [artifacts=array, blocker, clarifications=array, component=string, confidence=string,
  coverage=object, differences=array, directory=string, excluded=array, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress=object,
  score=number, tally=object, unchecked=array, verdict=string]
uiv verify passed: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, exit 0, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress, score=number,
  tally, unchecked=array, verdict=string]
uiv verify passed --fresh: [artifacts=array, blocker=object, clarifications=array, component=string, confidence=string,
  coverage, differences=array, directory=string, excluded=array, exit 2, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress, score,
  tally, unchecked=array, verdict=string]
uiv watch open: [artifacts=array, blocker, clarifications=array, component=string, confidence=string, coverage=object,
  differences=array, directory=string, excluded=array, exit 130, figma_url=string, fingerprint=string, format=number,
  history=array, item=string, iteration=number, notes=array, opened_url=string, page_url=string, progress, score=number,
  tally, unchecked=array, verdict=string]
uiv_tasks: [Result, UsageError, verify]
uiv_tasks.Result: [artifacts, blocker, clarifications, component, confidence, coverage, differences, directory,
  excluded, failing, figma_url, fingerprint, format, history, item, iteration, notes, opened_url, page_url, passed,
  progress, score, tally, unchecked, verdict]
uiv_tasks.Result.failing[]: [actual, category, confidence, design_boxes, edits, expected, fix, id, knock_on, layer,
  page_boxes, property, selectors, severity, source, token]
uiv_tasks.tasks: [DOIT_CONFIG, task_uiv]
uiv_tasks.verify: [FAIL is False and passed is False, PASS is True and passed is True, an unknown item raises UsageError,
  fresh=False, 'gives a Result: True', item, refresh=False, requires item, root=None]
