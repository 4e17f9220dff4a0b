import json
import tempfile
import unittest
from pathlib import Path

from hotloop_tools.support.errors import Refusal
from hotloop_tools.targets import tables
from hotloop_tools.targets.timings import Case, load


def row(kernel, variant, size, time, precision="f64", extra=""):
    return {
        "name": f"{kernel}/{variant}",
        "aggregate_name": "median",
        "kernel": kernel,
        "variant": variant,
        "precision": precision,
        "n": size,
        "threads": 1,
        "case": "/".join(filter(None, [precision, f"n:{size}", "threads:1", extra])),
        "real_time": time,
        "time_unit": "ns",
    }


def loaded(rows, complete=True, **facts):
    context = {"hotloop": {"complete": complete, "variants": ["avx2", "mkl", "eigen"], **facts}}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.json")
        path.write_text(json.dumps({"context": context, "benchmarks": rows}))
        return load(path)


class TargetTables(unittest.TestCase):
    def test_a_band_is_the_geometric_mean_over_the_fastest_peer_at_each_size(self):
        times = {8: (1, 1, 9), 64: (1, 9, 4), 100: (2, 3, 3), 1000: (10, 9, 20)}
        run = loaded(
            [
                row(kernel, variant, size, time, precision, extra)
                for kernel, extra in tables.FACTORIZATIONS
                for precision in tables.PRECISIONS
                for size in times
                for variant, time in zip(("avx2", "mkl", "eigen"), times[size], strict=False)
            ]
        )
        self.assertIn(
            "| lu f64 | 2.00 (1.8) | 1.50 (1.4) | **0.90 (1.05) miss** "
            "| **0.90 (0.95) miss** at 1000 |",
            tables.factorization_leads(run, 1),
        )

    def test_a_pair_of_kernels_meets_one_peer_for_both(self):
        times = {"a": (1, 1, 5), "b": (1, 5, 2)}
        run = loaded(
            [
                row(kernel, variant, 8, time)
                for kernel in times
                for variant, time in zip(("avx2", "mkl", "eigen"), times[kernel], strict=False)
            ]
        )
        self.assertAlmostEqual(tables.lead(run, *(Case(k, "f64", 8, 1, "") for k in times)), 3)

    def test_gaussian_meets_the_lu_of_its_own_turn(self):
        turns = [
            loaded(
                [
                    row("gaussian", "avx2", 8, times[0], precision),
                    row("lu", "avx2", 8, times[1], precision),
                ]
            )
            for times in ((1, 2), (10, 12), (5, 4))
            for precision in tables.PRECISIONS
        ]
        self.assertIn("| f64 | 1.20 (1) | 1.20 (1) at 8 |", tables.gaussian_against_lu(turns))

    def test_a_peak_from_a_slow_spell_does_not_raise_a_share(self):
        def run(size, peak):
            rows = [
                {**row(kernel, variant, size, 1, precision), "gflop_per_second": rate}
                for kernel in ("cholesky", "lu")
                for precision in tables.PRECISIONS
                for variant, rate in (("avx2", 45), ("mkl", 30), ("eigen", 15))
            ]
            ceilings = [
                {
                    "threads": threads,
                    "peak_gflop_per_second": {
                        "avx2": {"f32": 2 * threads * peak, "f64": threads * peak}
                    },
                }
                for threads in (2, 1)
            ]
            return loaded(rows, ceilings=ceilings)

        miss = "**0.75 (0.8) miss**, 45.0 GFLOP/s"
        self.assertIn(
            f"| lu f64 | {miss} | 0.50 | {miss} |",
            tables.peak_shares([run(4000, 50), run(12000, 35)], [run(8, 60)]),
        )

    def test_a_near_miss_is_not_rounded_up(self):
        self.assertEqual(tables.against(2.499, 2.5), "**2.49 (2.5) miss**")

    def test_wrong_answers_and_unfinished_runs_are_refused(self):
        wrong = {**row("lu", "mkl", 8, 0), "error_occurred": True, "error_message": "NaN"}
        with self.assertRaisesRegex(Refusal, "lu/mkl failed: NaN"):
            loaded([wrong])
        with self.assertRaisesRegex(Refusal, "did not finish"):
            loaded([], complete=False)
