"""What ten times the input costs each command, as a whole process.

uv run python benchmarks/growth.py
"""

import tempfile
from pathlib import Path

from datasets import points, written
from openpyxl import Workbook
from processes import compile_as_installed, cost
from terminal import GATE_TUI


def jobs(folder):
    def data(rows):
        return [written(folder, *points(rows, 10, 0.1, seed=1)), "--set=max_epochs=3"]

    def roster(students, form="csv"):
        Path(folder, "names.txt").write_text("".join(f"student {number}\n" for number in range(students)))
        return [
            "worksheet",
            "and",
            f"--roster={folder}/names.txt",
            f"--out={folder}/{form}{students}",
            f"--format={form}",
        ]

    def workbook(rows):
        book, (inputs, labels) = Workbook(write_only=True), points(rows, 10, 0.1, seed=1)
        sheet = book.create_sheet()
        for row, label in zip(inputs.tolist(), labels.tolist(), strict=True):
            sheet.append([*row, int(label)])
        book.save(path := f"{folder}/{rows}.xlsx")
        return path

    def steps(number):
        return ["xor", "--set=order=shuffled", f"--set=max_epochs={number // 4}"]  # which never ends sooner

    yield "`train`, rows", 20_000, lambda rows: (["train", *data(rows)], "")
    for model in ("pocket", "averaged", "multiclass", "adaline", "logistic", "mlp"):
        yield (
            f"`train` {model}, rows",
            6000,
            lambda rows, model=model: (["train", *data(rows), f"--set=model={model}", "--set=lr=0.01"], ""),
        )
    yield (
        "`train` dual with rbf, rows",
        200,
        lambda rows: (["train", *data(rows), "--set=model=dual", "--set=kernel=rbf"], ""),
    )
    yield "`train`, steps", 20_000, lambda number: (["train", *steps(number)], "")
    yield "`trace`, steps", 2400, lambda number: (["trace", *steps(number)], "")
    yield "`trace` in Chinese, steps", 2400, lambda number: (["trace", *steps(number), "--lang=zh"], "")
    yield "`trace` as LaTeX, steps", 2400, lambda number: (["trace", *steps(number), "--format=latex"], "")
    yield "line mode, steps", 1000, lambda number: (["xor", "--plain"], "\n" * number)
    yield "`analyze`, rows", 10_000, lambda rows: (["analyze", *data(rows)], "")
    yield "`predict`, rows", 20_000, lambda rows: (["predict", *data(rows), "--at=" + ",".join("1" * 10)], "")
    yield "`compare`, runs", 20, lambda runs: (["compare", "iris", "--vary=lr=0.1,1", f"--runs={runs}"], "")
    yield "`compare caltech`, runs", 1000, lambda runs: (["compare", "caltech", f"--runs={runs}"], "")
    yield (
        "`figure` as PNG, rows",
        20_000,
        lambda rows: (["figure", *data(rows), f"--out={folder}/{rows}.png"], ""),
    )
    yield (
        "`figure` as PDF, pages",
        20,
        lambda pages: (["figure", *steps(pages), f"--out={folder}/{pages}.pdf"], ""),
    )
    yield "`worksheet`, students", 50, lambda students: (roster(students), "")
    yield "`check`, students", 50, lambda students: (["check", "and", f"{folder}/csv{students}/keys"], "")
    yield "`worksheet` as XLSX, students", 50, lambda students: (roster(students, "xlsx"), "")
    yield (
        "`check` of XLSX, students",
        50,
        lambda students: (["check", "and", f"{folder}/xlsx{students}/keys"], ""),
    )
    yield "`train` on XLSX, rows", 5000, lambda rows: (["train", workbook(rows), "--set=max_epochs=3"], "")


def main():
    compile_as_installed()
    print("| work | size | time | for ten times that: time | memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, size, job in jobs(folder):
            small, large = (
                cost([*GATE_TUI, *arguments], typed, 1) for arguments, typed in map(job, (size, 10 * size))
            )
            print(
                f"| {name} | {size:,} | {small.seconds:.2f} s | {large.seconds / small.seconds:.1f}× "
                f"| {large.megabytes / small.megabytes:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
