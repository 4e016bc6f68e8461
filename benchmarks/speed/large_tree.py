"""Reused verdicts in a large repository: five items against one, with the same `sources`."""

import statistics

from benchmarks.speed.subject import DOIT, Subject

FILES, ITEMS = 20_000, 5
_IN_A_FOLDER = 20


def measure(subject: Subject, repeats: int) -> tuple[float, str]:
    """Return the median ratio, and its range with the seconds."""
    root = subject.project("large", ITEMS, sources=["site/**", "src/**"])
    for number in range(FILES):
        folder = number // _IN_A_FOLDER
        path = root / "src" / f"package-{folder // 50}" / f"part-{folder}" / f"module-{number}.ts"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"export const value{number} = {number};\n" * 60, encoding="utf-8")
    subject.timed([*DOIT, "verify"], root)
    rounds = [
        [
            subject.timed([*DOIT, "verify", f"item={items}"], root, saying=f"page-{last}: reused iteration 1")
            for items, last in (("page-0", 0), ("page-*", ITEMS - 1))
        ]
        for _ in range(repeats)
    ]
    ratios = [every / one for one, every in rounds]
    one, every = (statistics.median(times) for times in zip(*rounds, strict=True))
    return statistics.median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}; {every:.2f} s against {one:.2f} s"
