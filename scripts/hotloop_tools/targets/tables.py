"""The speed targets, and Markdown tables that set timings beside them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import geometric_mean, median

from hotloop_tools.targets.timings import Case, Timings

PRECISIONS = ("f32", "f64")
BANDS = ((8, 64), (65, 500), (501, 4000))
ONE_THREAD_LEADS = {"cholesky": (2.5, 1.4, 1.05), "lu": (1.8, 1.4, 1.05)}
ALL_CORE_LEADS = (1.2, 1.05)
LEAST_LEAD = 0.95
LEAST_PEAK_SHARE = 0.8
FACTORIZATIONS = (("cholesky", ""), ("cholesky", "triangle:upper"), ("lu", ""))


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def against(measured: float, target: float) -> str:
    """A miss is marked, and never rounded up to its target."""
    if measured >= target:
        return f"{measured:.2f} ({target:g})"
    return f"**{min(measured, target - 0.01):.2f} ({target:g}) miss**"


def select(run: Timings, band: tuple[int, int], **wanted: object) -> list[Case]:
    return [
        case
        for case in run.medians
        if band[0] <= case.size <= band[1]
        and all(getattr(case, field) == value for field, value in wanted.items())
    ]


def lead(run: Timings, *cases: Case) -> float:
    """How many times faster we do all of `cases` than the fastest peer does."""

    def total(variant: str) -> float:
        return sum(run.seconds(case, variant) for case in cases)

    return min(map(total, run.peers(cases[0]))) / total(run.ours)


def label(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def factorization_leads(run: Timings, threads: int) -> str:
    rows = []
    for kernel, extra in FACTORIZATIONS:
        for precision in PRECISIONS:
            bands = [
                select(run, band, kernel=kernel, precision=precision, threads=threads, extra=extra)
                for band in BANDS
            ]
            leads = [geometric_mean(lead(run, case) for case in band) for band in bands]
            if threads == 1:
                cells = list(map(against, leads, ONE_THREAD_LEADS[kernel]))
            else:
                used = max(run.medians[case][run.ours]["threads_used"] for case in bands[0])
                small = f"{leads[0]:.2f}, " + ("serial" if used == 1 else "**threaded**")
                cells = [small, *map(against, leads[1:], ALL_CORE_LEADS)]
            worst = min(sum(bands, []), key=lambda case: lead(run, case))
            cells.append(f"{against(lead(run, worst), LEAST_LEAD)} at {worst.size}")
            rows.append([label(kernel, extra, precision), *cells])
    bounds = [f"n = {low} to {high}" for low, high in BANDS]
    return table(["One thread" if threads == 1 else f"{threads} threads", *bounds, "Worst"], rows)


def gaussian_against_lu(turns: list[Timings]) -> str:
    rows = []
    for precision in PRECISIONS:
        ratios = defaultdict(list)
        for run in turns:
            for case in select(run, (8, 4000), kernel="gaussian", precision=precision):
                lu = run.seconds(replace(case, kernel="lu"), run.ours)
                ratios[case.size].append(lu / run.seconds(case, run.ours))
        typical = {size: median(values) for size, values in ratios.items()}
        worst = min(typical, key=typical.__getitem__)
        mean = against(geometric_mean(typical.values()), 1)
        rows.append([precision, mean, f"{against(typical[worst], 1)} at {worst}"])
    return table(["lu's time over gaussian's", "Mean", "Worst"], rows)


def substitution_leads(run: Timings) -> str:
    def pair_lead(forward: Case) -> float:
        return lead(run, forward, replace(forward, kernel="back_substitution"))

    rows = []
    for extra in sorted({case.extra for case in run.medians}, key=lambda text: (len(text), text)):
        for precision in PRECISIONS:
            cells = [label(extra or "nrhs:1", precision)]
            for band, target in (((1, 128), 1.0 if extra else 1.4), ((129, 4000), 1.0)):
                cases = select(
                    run, band, kernel="forward_substitution", precision=precision, extra=extra
                )
                cells.append(against(geometric_mean(map(pair_lead, cases)), target))
            rows.append(cells)
    return table(["Forward plus back", "n up to 128", "n above 128"], rows)


def peak_shares(runs: list[Timings], others: list[Timings]) -> str:
    """Of the highest peak in any run: one that was taken in a slow spell would flatter us."""
    rows = []
    for kernel in ("cholesky", "lu"):
        for precision in PRECISIONS:
            cells = [label(kernel, precision)]
            peak = max(run.peak(precision) for run in runs + others)
            for run, size in zip(runs, (4000, 12000), strict=False):
                case = Case(kernel, precision, size, 1, "")
                rates = {name: row["gflop_per_second"] for name, row in run.medians[case].items()}
                share = against(rates[run.ours] / peak, LEAST_PEAK_SHARE)
                cells.append(f"{share}, {rates[run.ours]:.1f} GFLOP/s")
                if size == 4000:
                    cells.append(f"{max(rates[peer] for peer in run.peers(case)) / peak:.2f}")
            rows.append(cells)
    header = ["Share of the FMA peak", "n = 4000", "Fastest peer there", "n = 12000"]
    return table(header[: 2 + len(runs)], rows)


def position_leads(run: Timings) -> str:
    sizes = sorted({case.size for case in run.medians})
    rows = []
    for kernel in ("advance_position", "advance_position_packed"):
        for precision in PRECISIONS:
            cells = [label(kernel, precision)]
            for size in sizes:
                in_boxes = 2.5 if size < 20 else 2.0
                target = in_boxes if kernel == "advance_position" else 0.9
                cells.append(against(lead(run, Case(kernel, precision, size, 1, "")), target))
            rows.append(cells)
    return table(["Over -O3 -march=native", *(f"{size} cells" for size in sizes)], rows)
