import json
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from PIL import Image, ImageCms

from tests.figma import made
from uiv_tasks import figma
from uiv_tasks.figma.layers import walk
from uiv_tasks.model.limits import MAX_JSON_BYTES, MAX_JSON_CONTAINERS

FRAME = made.frame()
SHADOW = {"type": "DROP_SHADOW", "color": {"r": 0, "g": 0, "b": 0}, "offset": {"x": 0, "y": 4}, "radius": 10}
BLUE = (0x33, 0x66, 0xCC)


def whole_file(*frames):
    page = {"id": "0:1", "type": "CANVAS", "children": list(frames)}
    return {"version": "7", "document": {"id": "0:0", "type": "DOCUMENT", "children": [page]}}


@pytest.fixture
def save(tmp_path):
    def write(data=FRAME, image=None, name="home.png", selector=None, **keys):
        (tmp_path / name).write_bytes(made.png() if image is None else image)
        if data is not None:
            (tmp_path / "home.json").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
            keys["nodes"] = "home.json"
        return made.want(tmp_path, design={"image": name, **keys}, selector=selector)

    return write


def exported(want):
    assert figma.export([want]) == {}
    assert figma.is_current(*want)
    return made.source(want[1])


def refused(want):
    found = figma.export([want])["home"]
    assert not figma.is_current(*want)
    return found


@pytest.mark.parametrize(
    "data",
    [
        FRAME,
        [FRAME],
        {"nodes": {"1:2": {"document": FRAME}, "9:9": None}},
        {"fileKey": "k", "document": FRAME, "componentDefinitions": {"5:5": made.frame("5:5")}},
        {"status": "ok", "data": {"nodes": {"1:2": {"document": FRAME}}}},
        whole_file({"id": "3:3", "type": "SECTION", "children": [FRAME]}, {"id": "4:4", "type": "TEXT"}),
        *(json.dumps(FRAME, indent=1).replace("\n", "\r\n").encode(code) for code in ("utf-8-sig", "utf-16")),
        f"```json\n{json.dumps(FRAME)}\n```\n".encode(),
    ],
    ids=["bare", "list", "nodes", "wrapper", "nested", "file", "bom", "utf-16", "fenced"],
)
def test_every_shape_gives_the_same_frame(save, data):
    want = save(data)
    source = exported(want)
    assert (source.name, source.node, source.width, source.height, source.scale) == ("Home", "1:2", 320, 200, 2)
    assert made.nodes(want[1]).document == FRAME
    assert (want[1] / "figma-expected.png").read_bytes() == made.png()


def test_among_several_frames_one_must_be_named(save):
    data = whole_file(FRAME, made.frame("3:4", "Cart\x1b[2J\n"))
    for keys, expected in (({}, "frame_not_chosen"), ({"node": "8:8"}, "node_not_found")):
        found = refused(save(data, **keys))
        assert found.type == expected
        assert '"Home" (1:2), "Cart [2J" (3:4)' in found.message
    assert exported(save(data, node="3-4")).node == "3:4"


@pytest.mark.parametrize(
    ("fields", "size", "scale", "origin"),
    [
        ({"absoluteRenderBounds": made.box(90, 44, 340, 220)}, (340, 220), 2, (10, 6)),
        ({"absoluteRenderBounds": made.box(90, 44, 340, 220)}, (320, 200), 3, (0, 0)),
        ({"absoluteRenderBounds": None, "effects": [SHADOW]}, (340, 220), 1, (10, 6)),
        ({"absoluteBoundingBox": made.box(100, 50, 319.7, 200.2)}, (320.5, 200.5), 2, (0, 0)),
        ({}, (320, 200), 1.6, (0, 0)),
    ],
)
def test_scale_and_origin_come_from_the_image(save, fields, size, scale, origin):
    source = exported(save(FRAME | fields, made.png(*size, scale)))
    assert (source.scale, source.origin, source.width, source.height) == (scale, origin, 320, 200)


def test_an_image_that_does_not_fit_is_refused(save):
    found = refused(save(image=made.png(320, 190)))
    assert (found.type, "640x380" in found.message, "320x200" in found.message) == ("design_mismatch", True, True)
    assert refused(save(image=made.png(4, 4, 1))).type == "design_mismatch"
    assert "set it to 2" in refused(save(scale=1)).next


@pytest.mark.parametrize(
    ("size", "keys", "scale"),
    [
        ((600, 400), {"name": "home@3x.png"}, 3),
        ((750, 1624), {}, 2),
        ((1170, 2532), {}, 3),
        ((2880, 100), {}, 2),
        ((1290, 1069), {}, 1),
        ((1536, 100), {}, 1),
        ((750, 1624), {"selector": "#cart"}, 1),
    ],
)
def test_an_image_alone_gets_a_scale_and_says_so(save, size, keys, scale):
    want = save(None, made.encoded(Image.new("RGB", size)), **keys)
    source = exported(want)
    assert (source.scale, source.width, made.nodes(want[1]).detail) == (scale, size[0] / scale, "none")
    assert f"taken as {scale}x" in source.notes[0]


def test_a_given_scale_wins_without_a_note(save):
    source = exported(save(None, name="home@3x.png", scale=2))
    assert (source.scale, source.notes) == (2, [])


def turned(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return made.encoded(made.picture().convert("RGB").rotate(90, expand=True), format, exif=exif)


def linear_profile():
    """sRGB's primaries with no gamma curve, so that 128 is sRGB's 188."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    curve = profile.index(b"para")
    profile = profile[:curve] + b"para" + bytes(8) + b"\0\1\0\0" + profile[curve + 16 :]
    return profile.replace("sRGB".encode("utf-16-be"), "Flat".encode("utf-16-be"))


@pytest.mark.parametrize(
    ("image", "colour"),
    [
        (turned("JPEG"), BLUE),
        (turned("PNG"), BLUE),
        (made.encoded(made.picture().convert("CMYK"), "JPEG"), BLUE),
        (made.encoded(made.picture().convert("RGB").quantize()), BLUE),
        (made.encoded(made.picture(), "WEBP", lossless=True), BLUE),
        (made.encoded(made.picture(), icc_profile=b"damaged"), BLUE),
        (made.encoded(Image.new("I;16", (640, 400), 128 * 257)), (128,) * 3),
        (made.encoded(Image.new("RGB", (640, 400), (128,) * 3), icc_profile=linear_profile()), (188,) * 3),
    ],
    ids=["jpeg", "exif", "cmyk", "palette", "webp", "bad-profile", "16-bit", "profile"],
)
def test_other_images_become_plain_srgb(save, image, colour):
    want = save(image=image)
    exported(want)
    with Image.open(want[1] / "figma-expected.png") as stored:
        assert (stored.format, stored.size, stored.info, stored.mode[:3]) == ("PNG", (640, 400), {}, "RGB")
        assert stored.getpixel((100, 100))[:3] == pytest.approx(colour, abs=2)


@pytest.mark.parametrize(("kind", "lossy"), [("JPEG", True), ("PNG", False)])
def test_the_source_remembers_a_jpeg(save, kind, lossy):
    want = save(image=turned(kind))
    exported(want)
    assert json.loads((want[1] / "figma-source.json").read_bytes())["lossy"] is lossy


@pytest.mark.parametrize(
    ("image", "named"),
    [
        (made.encoded(made.picture(), "WEBP", quality=80), ["lossy WebP"]),
        (made.encoded(made.picture(), "WEBP", icc_profile=b"odd"), ["lossy WebP"]),
        (made.encoded(made.picture(), "WEBP", lossless=True), []),
        (made.encoded(made.picture().quantize()), ["palette"]),
    ],
    ids=["webp", "extended webp", "lossless webp", "palette"],
)
def test_the_source_names_any_other_loss(save, image, named):
    want = save(image=image)
    exported(want)
    source = json.loads((want[1] / "figma-source.json").read_bytes())
    assert [word for word in ("lossy WebP", "palette") if word in " ".join(source["notes"])] == named
    assert source["lossy"] is bool(named)


def test_a_picture_in_web_colours_is_refused(save):
    colourful = Image.merge("RGB", [Image.linear_gradient("L").rotate(turn) for turn in (0, 90, 180)])
    assert "216 web colours" in refused(save(image=made.encoded(colourful.resize((640, 400)).convert("P")))).message


def test_a_frame_that_no_page_could_match_is_refused(save):
    want = save(made.frame(width=40, height=50_001), made.encoded(made.picture(40, 50_001, 1)))
    assert "over 50,000px" in refused(want).message


def test_json_that_would_fill_the_memory_is_refused_unparsed(save, tmp_path):
    want = save()
    (tmp_path / "home.json").write_bytes(b"[" + b"{}," * MAX_JSON_CONTAINERS + b"{}]")
    assert "10,000,000 objects" in refused(want).message


def test_a_palette_keeps_its_transparency(save):
    want = save(image=made.encoded(Image.new("P", (640, 400)), transparency=0))
    exported(want)
    with Image.open(want[1] / "figma-expected.png") as stored:
        assert stored.getpixel((0, 0))[3] == 0


def claiming(width, height):
    png = made.png()
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    ("keys", "expected", "said"),
    [
        ({"image": b""}, "design_image_invalid", "empty"),
        ({"image": b"<svg/>"}, "design_image_invalid", "not a PNG"),
        ({"image": made.png()[:-200]}, "design_image_invalid", "damaged"),
        ({"image": made.png()[:300] + b"flip" + made.png()[304:]}, "design_image_invalid", "damaged"),
        ({"image": turned("JPEG")[:-900]}, "design_image_invalid", "damaged"),
        ({"image": claiming(13000, 13000)}, "design_too_large", "150 megapixels"),
        ({"image": claiming(99000, 99000)}, "design_too_large", "150 megapixels"),
        ({"image": b"version https://git-lfs.github.com/spec/v1\n"}, "design_missing", "LFS"),
        ({"data": b""}, "design_invalid", "empty"),
        ({"data": json.dumps(FRAME).encode()[:-9]}, "design_invalid", "not valid JSON"),
        ({"data": b'{\n"id": "1:2",\n"x": NaN\n}'}, "design_invalid", "line 3"),
        ({"data": made.png()}, "design_invalid", "not UTF-8"),
        ({"data": {"status": 403, "err": "Invalid token"}}, "design_invalid", "Invalid token"),
        ({"data": b"[" * 100_000}, "design_too_large", "nested"),
        ({"data": FRAME | {"absoluteBoundingBox": None}}, "frame_empty", "no area"),
        ({"data": None, "scale": 0.001}, "design_too_large", "megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named(save, keys, expected, said):
    found = refused(save(**keys))
    assert (found.type, said in found.message) == (expected, True)


def test_a_missing_or_huge_file_is_refused_unread(save, tmp_path):
    want = save()
    with (tmp_path / "home.json").open("wb") as file:
        file.truncate(MAX_JSON_BYTES + 1)
    assert refused(want).type == "design_too_large"
    (tmp_path / "home.json").unlink()
    assert refused(want).message == "There is no file home.json."


def test_a_folder_that_cannot_be_written_is_named(save, tmp_path):
    (tmp_path / "specifications").write_text("a file")
    assert refused(save()).type == "design_not_written"


@pytest.mark.parametrize("name", ["figma-expected.png", "figma-nodes.json", "figma-source.json"])
def test_a_torn_or_edited_set_is_exported_again(save, name):
    want = save()
    exported(want)
    whole = made.contents(want[1])
    for damage in (lambda path: path.write_bytes(whole[name][:-9]), lambda path: path.unlink()):
        damage(want[1] / name)
        assert not figma.is_current(*want)
        exported(want)
        assert made.contents(want[1]) == whole


def test_only_a_changed_export_is_stale(save, tmp_path, tmp_path_factory):
    want = save()
    exported(want)
    written = (want[1] / "figma-source.json").stat().st_mtime_ns
    assert figma.export([save()], refresh=True) == {}
    assert (want[1] / "figma-source.json").stat().st_mtime_ns == written
    clone = shutil.copytree(tmp_path, tmp_path_factory.mktemp("clone"), dirs_exist_ok=True)
    assert figma.is_current(*made.want(clone, design={"image": "home.png", "nodes": "home.json"}))
    for change in ({"data": FRAME | {"name": "New"}}, {"image": made.png(scale=1)}, {"node": "1:201"}, {"data": None}):
        assert not figma.is_current(*save(**change))


def test_runs_side_by_side_leave_a_whole_set(save):
    want = save()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: figma.export([want]), range(4))) == [{}] * 4
    assert figma.is_current(*want)
    assert len(made.contents(want[1])) == 3


def test_the_check_imports_nothing_heavy():
    code = "import sys, uiv_tasks.figma; print({'PIL', 'numpy', 'httpx2', 'mcp', 'asyncio'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_the_real_exports(shared, tmp_path):
    cases = sorted(shared.glob("corpus/*/case.yml"))
    assert cases
    for path in cases:
        case = yaml.safe_load(path.read_text(encoding="utf-8"))
        design = {"image": str(path.with_name("figma.png")), "nodes": str(path.with_name("design.json"))}
        want = made.want(tmp_path, design=design)
        source = exported(want)
        assert [source.width, source.height] == case["frame"]
        assert (source.scale, list(source.origin)) == (case["scale"], case.get("origin", [0, 0]))
        assert made.nodes(want[1]).detail == "full"


@pytest.mark.parametrize("sample", ["grid-layout", "instances-hidden-rotated", "whole-file"])
def test_the_real_samples(shared, save, sample):
    content = (shared / "figma-samples" / f"{sample}.json").read_bytes()
    data = json.loads(content)
    frame = data["document"]["children"][-1]["children"][0] if "document" in data else data
    size = frame["absoluteBoundingBox"]
    want = save(content, made.png(size["width"], size["height"], 0.5), node=frame["id"])
    assert exported(want).name == frame["name"]
    stored = made.nodes(want[1]).document
    assert 1 < len(list(walk(stored))) <= len(list(walk(frame)))
