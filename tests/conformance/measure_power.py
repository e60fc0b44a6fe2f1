"""How many faulty subjects are caught, and how many honest ones are wrongly failed.

Run as `python tests/conformance/measure_power.py [SEEDS]`. It exits with 1 on a miss or an alarm.
"""

import sys

from subjects import FAULTY, HONEST, report_on

if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 100)
    missed = [name for name, subject in FAULTY.items() if report_on(*subject).passed]
    print(
        f"caught {len(FAULTY) - len(missed)} of {len(FAULTY)} faulty subjects", *missed, flush=True
    )
    subjects = {name: subject for name, subject in HONEST.items() if subject[2] == "float64"}
    alarms = excused = checked = 0
    for seed in seeds:
        for name, subject in subjects.items():
            report = report_on(*subject, seed=seed)
            checked, excused = checked + report.checked, excused + report.excused
            if not report.passed:
                alarms += 1
                print(name, report, flush=True)
    print(f"{alarms} false alarms from {len(subjects)} float64 subjects over {len(seeds)} seeds")
    print(f"{checked:,} comparisons, {excused:,} near-ties excused")
    sys.exit(bool(missed or alarms))
