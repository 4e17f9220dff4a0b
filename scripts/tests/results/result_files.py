"""Google Benchmark's JSON with chosen times."""

import json


def repetitions(name, times, unit="ns", **fields):
    return [
        {
            "name": name,
            "run_name": name,
            "run_type": "iteration",
            "repetitions": len(times),
            "real_time": float(time),
            "time_unit": unit,
            **fields,
        }
        for time in times
    ]


def steady(name, time, **fields):
    return repetitions(name, [time * (1 + step / 1000) for step in range(5)], **fields)


def aggregates(name, count, **values):
    return [
        {
            "name": f"{name}_{aggregate}",
            "run_name": name,
            "run_type": "aggregate",
            "aggregate_name": aggregate,
            "repetitions": count,
            "real_time": value,
            "time_unit": "ns",
        }
        for aggregate, value in values.items()
    ]


def failure(name, message):
    return repetitions(name, [0], error_occurred=True, error_message=message)


def write_result(path, rows, **context):
    path.write_text(json.dumps({"context": context, "benchmarks": rows}, indent=1))
    return path
