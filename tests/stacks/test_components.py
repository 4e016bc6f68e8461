import subprocess

from tests.apps import vite_stacks
from tests.proving.plans import BLUE, GAP, PAGE, with_mistakes
from tests.sources.pages import measured, sourced, write

STYLED = """import styled, { createGlobalStyle } from "styled-components";

const Reset = createGlobalStyle`* { margin: 0; box-sizing: border-box } body { font: 16px/24px Inter; color: #111111 }`;
const Main = styled.main`
  display: flex;
  flex-direction: column;
  gap: 16px;
  padding: 40px 24px 24px;
  h1 { font-size: 20px; line-height: 32px; }
`;
const Box = styled.div`
  padding: 12px;
  background: ${(props) => props.$color};
`;
const Plan = styled(Box)`
  width: 104px;
`;
const Note = styled.div({ padding: 6, background: "#fef3c7" });
const pay = { width: 160, padding: "8px 20px", borderRadius: 12, background: "#cc3333", color: "#ffffff" };

export default function App() {
  return (
    <Main>
      <Reset />
      <h1>Choose a plan</h1>
      <div style={{ display: "flex", gap: 8 }}>
        {["Basic", "Team", "Studio"].map((name) => <Plan key={name} $color="#eeeeee">{name}</Plan>)}
      </div>
      <Note><p>Cancel at any time</p><p>Prices include tax</p></Note>
      <div style={pay}>Continue</div>
    </Main>
  );
}
"""


def test_styled_components_and_inline_styles_and_a_computed_value_is_left(app):
    app.serve({"src/App.jsx": STYLED}, "react19")
    assert app.fix() == [
        "padding: 24px;",
        "h1 { font-size: 24px; line-height: 32px; }",
        "border-radius: 8px;",
        'const Note = styled.div({ padding: 16, background: "#fef3c7" });',
        'const pay = { width: 160, padding: "8px 20px", borderRadius: 12, background: "#2563eb", color: "#ffffff" };',
        '<div style={{ display: "flex", gap: 20 }}>',
    ]
    computed = app.row("background-color", "#dbeafe")
    assert computed.source == "src/App.jsx:13"
    assert "#dbeafe" in app.result.left[0].reason and "`${(props) => props.$color}`" in app.result.left[0].reason
    assert app.left() == [("background-color", "#dbeafe")]


THEME = """import { createTheme } from "@mui/material/styles";

export default createTheme({
  palette: { text: { primary: "#111111" }, info: { main: "#dbeafe", dark: "#cc3333" } },
  typography: { fontFamily: "Inter", h1: { fontSize: "1.25rem", lineHeight: "32px", fontWeight: 700 } },
});
"""
MUI = """import { Box, Chip, CssBaseline, Stack, ThemeProvider, Typography } from "@mui/material";
import theme from "./theme";

const pay = { width: 160, height: 40, borderRadius: 3, justifyContent: "start", color: "#ffffff", fontSize: 16 };
export default function App() {
  return (
    <ThemeProvider theme={theme}>
      <CssBaseline />
      <Stack spacing={4} sx={{ p: { xs: 5, md: 8 } }}>
        <Typography variant="h1">Choose a plan</Typography>
        <Box display="flex" gap={1}>
          {["Basic", "Team", "Studio"].map((name) => (
            <Box key={name} sx={{ width: 104, p: 1.5, borderRadius: 2, bgcolor: "#eeeeee" }}>{name}</Box>
          ))}
        </Box>
        <div css={{ padding: 6, background: "#fef3c7" }}>
          <Typography>Cancel at any time</Typography>
          <Typography color="#888888">Prices include tax</Typography>
        </div>
        <Chip label="Continue" sx={{ ...pay, bgcolor: "info.dark" }} />
      </Stack>
    </ThemeProvider>
  );
}
"""


def test_mui_in_props_sx_and_the_theme_and_emotions_css_prop(app):
    app.serve({"src/App.jsx": MUI, "src/theme.js": THEME}, "emotion")
    assert app.fix() == [
        "<Stack spacing={2} sx={{ p: { xs: 3, md: 8 } }}>",
        '<Box display="flex" gap={2.5}>',
        '<Box key={name} sx={{ width: 104, p: 1.5, borderRadius: 2, bgcolor: "info.main" }}>{name}</Box>',
        '<div css={{ padding: 16, background: "#fef3c7" }}>',
        '<Typography color="text.primary">Prices include tax</Typography>',
        '<Chip label="Continue" sx={{ ...pay, bgcolor: "info.dark", "& .MuiChip-label": { px: 2.5 } }} />',
        'palette: { text: { primary: "#111111" }, info: { main: "#dbeafe", dark: "#2563eb" } },',
        'typography: { fontFamily: "Inter", h1: { fontSize: "1.5rem", lineHeight: "32px", fontWeight: 700 } },',
    ]
    assert app.left() == []


SASS = """$blue: #cc3333;
@mixin box {
  padding: 12px;
  border-radius: 2px;
}
"""
VUE = """<script setup>
import Plan from "./Plan.vue";
import "./base.css";
const names = ["Basic", "Team", "Studio"];
</script>

<template>
  <main>
    <h1 :style="{ fontSize: '20px', lineHeight: '32px' }">Choose a plan</h1>
    <div style="display: flex; gap: 8px"><Plan v-for="name in names" :key="name">{{ name }}</Plan></div>
    <div class="note"><p>Cancel at any time</p><p>Prices include tax</p></div>
    <div class="pay">Go on</div>
  </main>
</template>

<style scoped lang="scss">
@use "./shared" as *;
main { display: flex; flex-direction: column; gap: 16px; padding: 40px 24px; }
.note { padding: 16px; background: #fef3c7; p:first-child { color: #888888; } }
.pay { width: 160px; padding: 8px 20px; border-radius: 12px; background: $blue; color: #ffffff; }
</style>
"""
VUE_PLAN = """<template><div class="plan"><slot /></div></template>
<style scoped lang="scss">
@use "./shared" as *;
.plan {
  @include box;
  width: 104px;
  background: #dbeafe;
}
</style>
"""
BASE = "* { margin: 0; box-sizing: border-box }\nbody { font: 16px/24px Inter; color: #111111 }\n"


def test_vue_with_scoped_sass_a_mixin_and_bound_styles(app):
    app.serve({"src/App.vue": VUE, "src/Plan.vue": VUE_PLAN, "src/_shared.scss": SASS, "src/base.css": BASE}, "vue")
    assert app.fix() == [
        """<h1 :style="{ fontSize: '24px', lineHeight: '32px' }">Choose a plan</h1>""",
        '<div style="display: flex; gap: 20px"><Plan v-for="name in names" :key="name">{{ name }}</Plan></div>',
        "main { display: flex; flex-direction: column; gap: 16px; padding: 24px; }",
        ".note { padding: 16px; background: #fef3c7; p:first-child { color: #111111; } }",
        ".pay { width: 160px; padding: 8px 20px; border-radius: 12px; background: #2563eb; color: #ffffff; }",
        "border-radius: 8px;",
    ]
    assert app.result.files == ["src/App.vue", "src/Plan.vue"]
    assert app.row("border-radius").fix == "Set border-radius to 8px in .plan."
    words = app.row("text")
    assert (words.source, words.component) == ("src/App.vue:12", "App")
    assert app.left() == [("text", words.expected)]


SVELTE = """<script>
  import "./app.css";
  const names = ["Basic", "Team", "Studio"], bold = true;
</script>

<main>
  <h1 class="text-2xl {bold ? 'font-medium' : ''}">Choose a plan</h1>
  <div class="flex" style:gap="8px">
    {#each names as name}<div class="plan">{name}</div>{/each}
  </div>
  <div class="note"><p>Cancel at any time</p><p class="dim">Prices include tax</p></div>
  <div class="w-40 rounded-xl px-5 py-2 text-white" style="background: #cc3333">Continue</div>
</main>

<style>
  main { display: flex; flex-direction: column; gap: 16px; padding: 40px 24px; font-family: Inter; color: #111111; }
  .plan { width: 104px; padding: 12px; background: #dbeafe; }
  .note { padding: 16px; background: #fef3c7; }
  .dim { color: #888888; }
</style>
"""


def test_svelte_with_its_own_styles_directives_and_classes(app):
    app.serve({"src/App.svelte": SVELTE, "src/app.css": '@import "tailwindcss";'}, "svelte", "tailwind4")
    assert app.fix() == [
        """<h1 class="text-2xl {bold ? 'font-bold' : ''}">Choose a plan</h1>""",
        '<div class="flex" style:gap="20px">',
        '<div class="w-40 rounded-xl px-5 py-2 text-white" style="background: #2563eb">Continue</div>',
        "main { display: flex; flex-direction: column; gap: 16px; padding: 24px; font-family: Inter; color: #111111; }",
        ".plan { width: 104px; padding: 12px; background: #dbeafe; border-radius: 8px; }",
        ".dim { color: #111111; }",
    ]
    assert app.left() == []


def test_an_edit_that_breaks_the_build_is_taken_back_and_the_others_stay(app):
    strict = """export default { plugins: [{ postcssPlugin: "lint", Declaration(one) {
      if (one.value === "#2563eb") throw one.error("Use a token");
    } }] };"""
    page = PAGE.replace("fonts/", "/fonts/").replace('"a.css">', '"/a.css"><link rel="icon" href="data:,">')
    app.serve({"index.html": page, "a.css": with_mistakes(BLUE, GAP), "postcss.config.js": strict}, "react19")
    assert app.fix() == ["gap: 20px;"]
    assert "breaks the build" in app.result.left[0].reason
    assert app.left() == [("background-color", "#2563eb")]


def test_a_map_from_the_real_sass_leads_to_a_partial_and_a_mixin(tmp_path):
    sass = '@use "parts";\n.card {\n  @include parts.roomy;\n  &__title { margin-top: 2px * 2; }\n}\n'
    html = "<link rel=stylesheet href=a.css><p id=card class=card><b id=b class=card__title>x</b>"
    parts = "@mixin roomy {\n  padding: 4px;\n}\n"
    write(tmp_path, {"src/a.scss": sass, "src/_parts.scss": parts, "dist/index.html": html})
    compiler = vite_stacks.installed() / ".bin/sass"
    subprocess.run([compiler, "--style=compressed", "src/a.scss", "dist/a.css"], cwd=tmp_path, check=True)
    page = measured(tmp_path, "dist/index.html")
    assert sourced(tmp_path, page, "card", "padding-top").source == "src/_parts.scss:2"
    assert sourced(tmp_path, page, "b", "margin-top").source == "src/a.scss:4"
